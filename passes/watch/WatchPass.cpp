#include "Passes.h"

#include "calls/HeaderWrappers.h"
#include "calls/HookCalls.h"
#include "calls/WatchTable.h"
#include "support/FunctionFilter.h"
#include "support/Guard.h"
#include "support/HookType.h"
#include "support/Sites.h"
#include "watch/WatchedCallees.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace overthrow;

static Value *hookArgument(const CallBase &Call, const WatchedCall &Row) {
  if (Call.arg_empty())
    return nullptr;
  Value *Argument = Call.getArgOperand(Row.hookArgument());
  StringRef Text;
  const bool IsConstantString = Argument->getType()->isPointerTy() &&
                                getConstantStringInfo(Argument, Text);
  return IsConstantString ? nullptr : Argument;
}

static Value *widen(IRBuilder<> &Builder, Value *V) {
  Type *Word = lowerType<intptr_t>(Builder.getContext());
  if (!V)
    return Constant::getNullValue(Word);
  return V->getType()->isPointerTy() ? Builder.CreatePtrToInt(V, Word)
                                     : Builder.CreateSExtOrTrunc(V, Word);
}

static void watch(CallBase &Call, const WatchedCall &Row, Constant &Site) {
  Instruction &Next =
      Row.isHookedBefore() ? Call : splitAfterCall(Call)->front();
  IRBuilder<> Builder(emitGuard(Next, Call.getDebugLoc()));
  Builder.SetCurrentDebugLocation(Call.getDebugLoc());
  const FunctionCallee Hook = Call.getModule()->getOrInsertFunction(
      "__ot_watch", OT_HOOK_TYPE(__ot_watch)(Call.getContext()));
  CallInst *HookCall = Builder.CreateCall(
      Hook, {Builder.getInt32(static_cast<uint32_t>(Row.Id)),
             widen(Builder, hookArgument(Call, Row)),
             widen(Builder, Row.isHookedBefore() ? nullptr : &Call), &Site});
  HookCall->setDoesNotThrow();
  HookCall->addFnAttr(Attribute::NoMerge);
}

PreservedAnalyses WatchPass::run(Module &M, ModuleAnalysisManager &) {
  SmallVector<std::pair<CallBase *, const WatchedCall *>, 16> Calls;
  for (Function &F : M) {
    if (isHeaderWrapper(F) || !claimFunction(F, "watched"))
      continue;
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        if (const WatchedCall *Row = identifyWatchedCall(*Call))
          Calls.emplace_back(Call, Row);
  }

  Sites ModuleSites(M);
  for (const auto &[Call, Row] : Calls)
    watch(*Call, *Row, *ModuleSites.unlisted(*Call));
  return Calls.empty() ? PreservedAnalyses::all() : PreservedAnalyses::none();
}
