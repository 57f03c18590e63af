#include "calls/TypeTests.h"

#include "support/Compat.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;

static bool isTypeTest(const Function *F) {
  return F && (F->getName() == "llvm.type.test" ||
               F->getName() == "llvm.public.type.test");
}

const CallInst *overthrow::findTypeTest(const Value &Table) {
  for (const User *Each : Table.users()) {
    const auto *Test =
        isa<BitCastInst>(Each) ? findTypeTest(*Each) : dyn_cast<CallInst>(Each);
    if (Test && isTypeTest(Test->getCalledFunction()))
      return Test;
  }
  return nullptr;
}

StringRef overthrow::staticTypeOf(const Value &Table) {
  const CallInst *Test = findTypeTest(Table);
  if (!Test)
    return "";
  const auto *Id = dyn_cast<MDString>(
      cast<MetadataAsValue>(Test->getArgOperand(1))->getMetadata());
  StringRef Name = Id ? Id->getString() : "";
  // A suffix marks a spelling that is CFI's own.
  const bool IsClass = Name.consume_front("_ZTS") || startsWith(Name, "?A");
  return IsClass && !Name.contains('.') ? Name : "";
}

bool overthrow::dropAssumedTypeTests(Module &M) {
  bool Changed = false;
  for (Function &F : M) {
    if (!isTypeTest(&F))
      continue;
    for (User *Test : make_early_inc_range(F.users())) {
      if (!all_of(Test->users(), [](User *U) { return isa<AssumeInst>(U); }))
        continue;
      while (!Test->use_empty())
        cast<Instruction>(Test->user_back())->eraseFromParent();
      cast<Instruction>(Test)->eraseFromParent();
      Changed = true;
    }
  }
  return Changed;
}
