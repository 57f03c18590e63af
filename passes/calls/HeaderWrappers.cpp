#include "calls/HeaderWrappers.h"

#include "calls/CallTable.h"
#include "calls/FallibleTable.h"
#include "calls/WatchTable.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/Cloning.h"

using namespace llvm;
using namespace overthrow;

/// The name that the internal function \p Symbol wraps, or nothing. Clang names
/// a builtin's wrapper `NAME.inline`, and glibc 2.40 declares static overloads
/// with the pass_object_size attribute.
static StringRef wrappedName(StringRef Symbol) {
  if (Symbol.consume_back(".inline"))
    return Symbol;
  size_t Length = 0;
  if (Symbol.contains("_object_size") && Symbol.consume_front("_ZL") &&
      !Symbol.consumeInteger(10, Length))
    return Symbol.take_front(Length);
  return {};
}

static bool isInATable(const Module &M, StringRef Symbol) {
  return findInterceptedCall(M, Symbol) || findWatchedCall(Symbol) ||
         findFallibleCall(M, Symbol);
}

bool overthrow::isHeaderWrapper(const Function &F) {
  if (F.hasAvailableExternallyLinkage())
    return isInATable(*F.getParent(), F.getName());
  return F.hasLocalLinkage() && F.hasFnAttribute(Attribute::AlwaysInline) &&
         !F.isVarArg() && isInATable(*F.getParent(), wrappedName(F.getName()));
}

static bool callsFortifyWrapper(const CallBase &Call) {
  const Function *Callee = Call.getCalledFunction();
  return Callee && Callee->hasFnAttribute(Attribute::AlwaysInline) &&
         !Callee->isVarArg() && isHeaderWrapper(*Callee);
}

void overthrow::inlineFortifyWrappers(Function &Caller) {
  SmallVector<CallBase *, 4> Calls;
  for (Instruction &I : instructions(Caller))
    if (auto *Call = dyn_cast<CallBase>(&I); Call && callsFortifyWrapper(*Call))
      Calls.push_back(Call);

  for (CallBase *Call : Calls) {
    const DebugLoc Location = Call->getDebugLoc();
    InlineFunctionInfo Inlined;
    if (!InlineFunction(*Call, Inlined).isSuccess())
      continue;
    for (CallBase *Inner : Inlined.InlinedCallSites)
      if (!isa<IntrinsicInst>(Inner))
        Inner->setDebugLoc(Location);
  }
}
