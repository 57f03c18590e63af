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

static Value *widen(IRBuilder<> &Builder, Value *V) {
  Type *Word = lowerType<intptr_t>(Builder.getContext());
  if (!V || V->getType()->isVoidTy())
    return Constant::getNullValue(Word);
  if (V->getType()->isIntegerTy(1))
    return Builder.CreateZExt(Builder.CreateNot(V), Word);
  return V->getType()->isPointerTy() ? Builder.CreatePtrToInt(V, Word)
                                     : Builder.CreateSExtOrTrunc(V, Word);
}

static Value *hookArgument(const CallBase &Call, unsigned Place) {
  if (Place >= Call.arg_size())
    return nullptr;
  Value *Argument = Call.getArgOperand(Place);
  StringRef Text;
  const bool IsConstantString = Argument->getType()->isPointerTy() &&
                                getConstantStringInfo(Argument, Text);
  return IsConstantString ? nullptr : Argument;
}

/// The hook gets what \p Lead makes, the arguments at \p Places, the result and
/// the site.
static void report(CallBase &Call, bool IsAfter, FunctionCallee Hook,
                   function_ref<SmallVector<Value *, 6>(IRBuilder<> &)> Lead,
                   ArrayRef<unsigned> Places, Constant &Site) {
  Instruction &Next = IsAfter ? splitAfterCall(Call)->front() : Call;
  IRBuilder<> Builder(emitGuard(Next, Call.getDebugLoc()));
  Builder.SetCurrentDebugLocation(Call.getDebugLoc());
  SmallVector<Value *, 6> Arguments = Lead(Builder);
  for (const unsigned Place : Places)
    Arguments.push_back(widen(Builder, hookArgument(Call, Place)));
  Arguments.append({widen(Builder, IsAfter ? &Call : nullptr), &Site});
  CallInst *HookCall = Builder.CreateCall(Hook, Arguments);
  HookCall->setDoesNotThrow();
  HookCall->addFnAttr(Attribute::NoMerge);
}

#define OT_WATCH_HOOK(Call, Name)                                              \
  (Call).getModule()->getOrInsertFunction(                                     \
      #Name, OT_HOOK_TYPE(Name)((Call).getContext()))

static void watch(CallBase &Call, const WatchedCall &Row, Constant &Site) {
  SmallVector<unsigned, 3> Places = Row.hookArguments();
  const bool HasOne = Places.size() == 1;
  Places.resize(HasOne ? 1 : 3, UINT_MAX);
  report(
      Call, !releases(Row.Effect),
      HasOne ? OT_WATCH_HOOK(Call, __ot_watch)
             : OT_WATCH_HOOK(Call, __ot_watch_arguments),
      [&](IRBuilder<> &Builder) -> SmallVector<Value *, 6> {
        return {Builder.getInt32(static_cast<uint32_t>(Row.Id))};
      },
      Places, Site);
}

static void watchPointer(CallBase &Call, Constant &Site) {
  const bool IsAfter = mayOpenThroughPointer(Call);
  report(
      Call, IsAfter, OT_WATCH_HOOK(Call, __ot_watch_pointer),
      [&](IRBuilder<> &Builder) -> SmallVector<Value *, 6> {
        return {Builder.CreatePointerCast(Call.getCalledOperand(),
                                          bytePointerType(Call.getContext())),
                Builder.getInt32(IsAfter)};
      },
      {0}, Site);
}

PreservedAnalyses WatchPass::run(Module &M, ModuleAnalysisManager &) {
  SmallVector<std::pair<CallBase *, const WatchedCall *>, 16> Calls;
  for (Function &F : M) {
    if (isHeaderWrapper(F) || !claimFunction(F, "watched"))
      continue;
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        if (const WatchedCall *Row = identifyWatchedCall(*Call);
            Row || mayOpenThroughPointer(*Call) ||
            mayCloseThroughPointer(*Call))
          Calls.emplace_back(Call, Row);
  }

  Sites ModuleSites(M);
  for (const auto &[Call, Row] : Calls)
    if (Row)
      watch(*Call, *Row, *ModuleSites.unlisted(*Call));
    else
      watchPointer(*Call, *ModuleSites.unlisted(*Call));
  return Calls.empty() ? PreservedAnalyses::all() : PreservedAnalyses::none();
}
