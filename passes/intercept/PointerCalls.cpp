#include "intercept/PointerCalls.h"

#include "calls/Callees.h"
#include "calls/HookCalls.h"
#include "calls/VirtualCalls.h"
#include "support/Compat.h"
#include "support/Sites.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace overthrow;

namespace {
struct Target {
  const InterceptedCall *Row;
  Constant *Address;
};
} // namespace

static bool libraryDefines(const Module &M, const InterceptedCall &Row) {
  if (Triple(M.getTargetTriple()).isOSDarwin())
    return Row.Id != CallId::Memalign && Row.Id != CallId::Reallocarray;
  return findInterceptedCall(M, Row.Symbol);
}

static SmallVector<Target, 4> findTargets(CallBase &Call) {
  Module &M = *Call.getModule();
  SmallVector<Target, 4> Targets;
  for (const InterceptedCall &Row : interceptedCalls()) {
    if (!Row.isCalledThroughPointers() || !hasTypeOf(Call, Row))
      continue;
    if (!M.getNamedValue(Row.Symbol) && libraryDefines(M, Row))
      M.getOrInsertFunction(Row.Symbol, Row.originalType(M.getContext()));
    // Not every libc has the aliases, so only those that the module names
    // count.
    for (const StringRef Symbol : Row.symbols(/*OnWindows=*/true))
      if (GlobalValue *Address = M.getNamedValue(Symbol))
        if (identifyFunction(*Address) == &Row)
          Targets.push_back({&Row, Address});
  }
  return Targets;
}

/// Makes the users of \p Call read a phi, to which the hooks add their results.
static PHINode *mergeResults(CallBase &Call, BasicBlock &Return) {
  if (Call.use_empty())
    return nullptr;
  PHINode *Result =
      IRBuilder<>(&Return, Return.begin()).CreatePHI(Call.getType(), 2);
  Call.replaceAllUsesWith(Result);
  Result->addIncoming(&Call, Call.getParent());
  return Result;
}

void overthrow::guardPointerCall(CallBase &Call, Sites &ModuleSites) {
  if (matchVirtualCall(Call))
    return;
  const SmallVector<Target, 4> Targets = findTargets(Call);
  if (Targets.empty())
    return;

  Constant *Site = ModuleSites.unlisted(Call);
  Value *Callee = Call.getCalledOperand();
  BasicBlock *Return = splitAfterCall(Call);
  PHINode *Result = mergeResults(Call, *Return);

  for (const auto &[Row, Address] : Targets) {
    BasicBlock *Test = Call.getParent();
    BasicBlock *Other = Test->splitBasicBlock(&Call, "ot.other");
    BasicBlock *Hooked = BasicBlock::Create(Call.getContext(), "ot.hooked",
                                            Call.getFunction(), Other);
    Test->getTerminator()->eraseFromParent();

    IRBuilder<> Builder(Test);
    Builder.SetCurrentDebugLocation(Call.getDebugLoc());
    Value *IsTarget = Builder.CreateICmpEQ(
        Callee, Builder.CreatePointerCast(Address, Callee->getType()));
    Builder.CreateCondBr(IsTarget, Hooked, Other);

    // C allocators do not throw, so even an invoke needs only a call here.
    Value *HookResult = appendHookCall(*Hooked, Call, *Row, *Site);
    Builder.SetInsertPoint(Hooked);
    Builder.CreateBr(Return);
    if (Result)
      Result->addIncoming(HookResult, Hooked);
  }
}
