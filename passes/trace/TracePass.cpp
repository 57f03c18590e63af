#include "Passes.h"

#include "support/Frames.h"
#include "support/FunctionFilter.h"
#include "support/HookType.h"
#include "support/Sites.h"
#include "trace/MethodNames.h"
#include "trace/Results.h"
#include "trace/Unwinding.h"

#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace overthrow;

/// Its body is yet to be cut into pieces that return at each suspension.
/// Clang's wrappers for the suspensions count as part of it.
static bool isCoroutine(const Function &F) {
  if (F.getName().contains(".__await_suspend_wrapper"))
    return true;
  return any_of(instructions(F), [](const Instruction &I) {
    const auto *Call = dyn_cast<IntrinsicInst>(&I);
    return Call && Call->getIntrinsicID() == Intrinsic::coro_begin;
  });
}

/// The runtime tells calls apart by the stack pointer at their hooks.
static void keepInFrame(CallInst *Hook) {
  Hook->setTailCallKind(CallInst::TCK_NoTail);
}

namespace {

class FunctionTracer {
public:
  FunctionTracer(Function &F, Sites &Known)
      : F(F), M(*F.getParent()), Known(Known), Source(F.getSubprogram()),
        Name(gnuMethodName(F)),
        Start(
            Known.declaredAt(Source, Source ? Source->getLine() : 0, F, Name)),
        Builder(F.getContext()) {
    Builder.setIsFPConstrained(F.hasFnAttribute(Attribute::StrictFP));
  }

  void run() {
    keepFrameVisible(F);
    routeExceptionsThroughResumes(F);
    const SmallVector<Instruction *> Original(
        make_pointer_range(instructions(F)));
    traceEntry();
    for (Instruction *I : Original) {
      if (auto *Return = dyn_cast<ReturnInst>(I))
        traceReturn(*Return);
      else if (resumesInCaller(*I))
        traceUnwinding(*I);
      else if (auto *Call = dyn_cast<CallBase>(I);
               Call && Call->hasFnAttr(Attribute::ReturnsTwice))
        traceLanding(*Call);
    }
  }

private:
  void moveBefore(Instruction &Next) {
    Builder.SetInsertPoint(&Next);
    if (Source && !Next.getDebugLoc())
      Builder.SetCurrentDebugLocation(
          DILocation::get(F.getContext(), Source->getScopeLine(), 0, Source));
  }

  Constant *siteOf(const Instruction &At) {
    const DILocation *Place = At.getDebugLoc();
    return Place && Place->getLine() && !Place->getInlinedAt()
               ? Known.declaredAt(Place->getScope(), Place->getLine(), F, Name)
               : Start;
  }

  void traceEntry() {
    moveBefore(*firstAfterAllocas(F));
    keepInFrame(
        Builder.CreateCall(OT_DECLARE_HOOK(M, __ot_trace_enter), Start));
  }

  /// Clang joins a function's return statements in one `ret`, at the closing
  /// brace. Each of them stores its value, and here its site as well.
  Value *siteOfStatement(ReturnInst &Return) {
    auto *Load = dyn_cast_or_null<LoadInst>(Return.getReturnValue());
    auto *Slot =
        Load ? dyn_cast<AllocaInst>(Load->getPointerOperand()) : nullptr;
    BasicBlock &Entry = F.getEntryBlock();
    // A variable of the user's is read at a place of its own.
    if (Slot != &Entry.front() || !Return.getDebugLoc() ||
        !isSamePlace(Load->getDebugLoc(), Return.getDebugLoc()))
      return siteOf(Return);
    IRBuilder<> Prologue(Slot->getNextNode());
    Value *Taken =
        Prologue.CreateAlloca(Start->getType(), nullptr, "ot.return");
    moveBefore(*firstAfterAllocas(F));
    Builder.CreateStore(siteOf(Return), Taken);
    for (User *Each : Slot->users())
      if (auto *Store = dyn_cast<StoreInst>(Each);
          Store && Store->getDebugLoc()) {
        moveBefore(*Store);
        Builder.CreateStore(siteOf(*Store), Taken);
      }
    moveBefore(Return);
    return Builder.CreateLoad(Start->getType(), Taken);
  }

  void traceReturn(ReturnInst &Return) {
    Value *Site = siteOfStatement(Return);
    Instruction *Last = Return.getParent()->getTerminatingMustTailCall();
    moveBefore(Last ? *Last : Return);
    keepInFrame(emitExitHook(Builder, Return, Site));
  }

  void traceUnwinding(Instruction &Resume) {
    moveBefore(Resume);
    keepInFrame(
        Builder.CreateCall(OT_DECLARE_HOOK(M, __ot_trace_exit_unwind), Start));
  }

  void traceLanding(CallBase &Call) {
    if (Call.isMustTailCall())
      return;
    auto *Invoke = dyn_cast<InvokeInst>(&Call);
    if (Invoke && !Invoke->getNormalDest()->getSinglePredecessor())
      return;
    moveBefore(Invoke ? *Invoke->getNormalDest()->getFirstInsertionPt()
                      : *Call.getNextNode());
    const bool IsSetjmp =
        Call.getType()->isIntegerTy() &&
        Call.getCalledOperand()->stripPointerCasts()->getName().contains(
            "setjmp");
    Value *Jumped = IsSetjmp ? Builder.CreateIsNotNull(&Call)
                             : static_cast<Value *>(Builder.getFalse());
    keepInFrame(Builder.CreateCall(
        OT_DECLARE_HOOK(M, __ot_trace_land),
        {Builder.CreateZExt(Jumped, Builder.getInt32Ty()), siteOf(Call)}));
  }

  Function &F;
  Module &M;
  Sites &Known;
  DISubprogram *Source;
  /// Empty where the symbol serves.
  std::string Name;
  Constant *Start;
  IRBuilder<> Builder;
};

} // namespace

PreservedAnalyses TracePass::run(Module &M, ModuleAnalysisManager &) {
  Sites Known(M);
  bool Changed = false;
  for (Function &F : M)
    if (isUsersFunction(F) && !isCoroutine(F) && claimFunction(F, "trace")) {
      FunctionTracer(F, Known).run();
      Changed = true;
    }
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
