#include "Passes.h"

#include "calls/Callees.h"
#include "calls/HookCalls.h"
#include "support/FunctionFilter.h"
#include "support/HookType.h"
#include "support/Sites.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace overthrow;

/// The selector that \p Argument loads from a selector reference, or nothing.
static StringRef loadedSelector(const Value *Argument) {
  const auto *Load = dyn_cast<LoadInst>(Argument->stripPointerCasts());
  const auto *Reference =
      Load ? dyn_cast<GlobalVariable>(
                 Load->getPointerOperand()->stripPointerCasts())
           : nullptr;
  StringRef Name;
  if (!Reference || !Reference->hasInitializer())
    return Name;
  // The names are not marked constant, so the usual helper refuses them.
  const auto *Text = dyn_cast<GlobalVariable>(
      Reference->getInitializer()->stripPointerCasts());
  if (Text && Text->hasInitializer())
    if (const auto *Bytes = dyn_cast<ConstantDataArray>(Text->getInitializer());
        Bytes && Bytes->isCString())
      Name = Bytes->getAsCString();
  return Name;
}

static StringRef calleeName(const CallBase &Call) {
  const auto *Callee =
      dyn_cast<Function>(Call.getCalledOperand()->stripPointerCasts());
  return Callee ? sourceName(*Callee) : "";
}

/// The message that \p Call sends, or nothing.
static StringRef selectorOf(const CallBase &Call) {
  StringRef Callee = calleeName(Call);
  if (Callee.consume_front("objc_msgSend$"))
    return Callee;
  return Callee == "objc_msgSend" && Call.arg_size() >= 2
             ? loadedSelector(Call.getArgOperand(1))
             : "";
}

static bool makesObject(const Value &V) {
  static constexpr StringRef Shortcuts[] = {
      "objc_alloc", "objc_alloc_init", "objc_allocWithZone", "objc_opt_new"};
  static constexpr StringRef Selectors[] = {"alloc", "allocWithZone:", "new"};
  const auto *Call = dyn_cast<CallBase>(&V);
  if (!Call || Call->arg_empty() || !Call->getType()->isPointerTy() ||
      !isOrdinaryCall(*Call))
    return false;
  const StringRef Selector = selectorOf(*Call);
  // An initializer may return another object than it was given.
  if (Selector == "init")
    return makesObject(*Call->getArgOperand(0)->stripPointerCasts());
  return is_contained(Shortcuts, calleeName(*Call)) ||
         is_contained(Selectors, Selector);
}

static void track(CallBase &Call, Constant *Site) {
  IRBuilder<> Builder(isa<InvokeInst>(Call) ? &splitAfterCall(Call)->front()
                                            : Call.getNextNode());
  Builder.SetCurrentDebugLocation(Call.getDebugLoc());
  Builder.CreateCall(
      OT_DECLARE_HOOK(*Call.getModule(), __ot_objc_track),
      {Builder.CreatePointerCast(&Call, bytePointerType(Call.getContext())),
       Site});
}

PreservedAnalyses ObjCPass::run(Module &M, ModuleAnalysisManager &) {
  if (!Triple(M.getTargetTriple()).isOSDarwin())
    return PreservedAnalyses::all();
  SmallVector<CallBase *, 16> Calls;
  for (Function &F : M)
    if (claimFunction(F, "objc"))
      for (Instruction &I : instructions(F))
        if (makesObject(I))
          Calls.push_back(cast<CallBase>(&I));

  Sites ModuleSites(M);
  for (CallBase *Call : Calls)
    track(*Call, ModuleSites.unlisted(*Call));
  return Calls.empty() ? PreservedAnalyses::all() : PreservedAnalyses::none();
}
