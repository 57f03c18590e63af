#include "trace/Unwinding.h"

#include "support/Compat.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Local.h"
#if __has_include("llvm/IR/EHPersonalities.h")
#include "llvm/IR/EHPersonalities.h"
#else
#include "llvm/Analysis/EHPersonalities.h"
#endif

using namespace llvm;
using namespace overthrow;

static bool usesFunclets(const Function &F) {
  return F.hasPersonalityFn() ? isScopedEHPersonality(
                                    classifyEHPersonality(F.getPersonalityFn()))
                              : Triple(F.getParent()->getTargetTriple())
                                    .isWindowsMSVCEnvironment();
}

static Constant *declarePersonality(Module &M, StringRef Name) {
  auto *Signature = FunctionType::get(Type::getInt32Ty(M.getContext()), true);
  return cast<Constant>(M.getOrInsertFunction(Name, Signature).getCallee());
}

/// Functions are inlined only into those of the same personality. C's runs the
/// cleanups of any language.
static Constant *choosePersonality(Module &M) {
  const std::string Kind =
      Triple(M.getTargetTriple()).isOSWindows() ? "seh0" : "v0";
  if (Function *Cxx = M.getFunction("__gxx_personality_" + Kind))
    return Cxx;
  return declarePersonality(M, "__gcc_personality_" + Kind);
}

static bool canBecomeInvoke(const CallInst &Call) {
  return !Call.doesNotThrow() && !Call.isMustTailCall() &&
         !Call.isInlineAsm() && !Call.canReturnTwice() &&
         !isa<IntrinsicInst>(Call);
}

/// Whether nothing around \p Pad stops an exception. One that would leave a
/// cleanup ends the program.
static bool opensOnCaller(const Value *Pad) {
  while (const auto *Catch = dyn_cast<CatchPadInst>(Pad)) {
    if (Catch->getCatchSwitch()->hasUnwindDest())
      return false;
    Pad = Catch->getCatchSwitch()->getParentPad();
  }
  return !isa<CleanupPadInst>(Pad);
}

static bool unwindsToCaller(const Instruction &I, const BasicBlock &Funclet) {
  if (const auto *Switch = dyn_cast<CatchSwitchInst>(&I))
    return Switch->unwindsToCaller() && opensOnCaller(Switch->getParentPad());
  if (const auto *End = dyn_cast<CleanupReturnInst>(&I))
    return End->unwindsToCaller() &&
           opensOnCaller(End->getCleanupPad()->getParentPad());
  const auto *Call = dyn_cast<CallInst>(&I);
  return Call && canBecomeInvoke(*Call) &&
         opensOnCaller(&*find_if(Funclet, [](const Instruction &First) {
           return !isa<PHINode>(First);
         }));
}

static void unwindTo(Instruction &I, BasicBlock *Cleanup) {
  if (auto *Call = dyn_cast<CallInst>(&I)) {
    changeToInvokeAndSplitBasicBlock(Call, Cleanup);
    return;
  }
  // Neither of the others has room for a further operand.
  IRBuilder<> Builder(&I);
  if (auto *Old = dyn_cast<CatchSwitchInst>(&I)) {
    CatchSwitchInst *New = Builder.CreateCatchSwitch(
        Old->getParentPad(), Cleanup, Old->getNumHandlers());
    for (BasicBlock *Handler : Old->handlers())
      New->addHandler(Handler);
    Old->replaceAllUsesWith(New);
  } else {
    Builder.CreateCleanupRet(cast<CleanupReturnInst>(I).getCleanupPad(),
                             Cleanup);
  }
  I.eraseFromParent();
}

static void routeThroughFunclet(Function &F) {
  // The handlers of __try are another matter.
  if (F.hasPersonalityFn() &&
      classifyEHPersonality(F.getPersonalityFn()) != EHPersonality::MSVC_CXX)
    return;
  auto Funclets = colorEHFunclets(F);
  SmallVector<Instruction *> Leaving;
  for (Instruction &I : instructions(F))
    if (const ColorVector &Own = Funclets[I.getParent()];
        Own.size() == 1 && unwindsToCaller(I, *Own.front()))
      Leaving.push_back(&I);
  if (Leaving.empty())
    return;
  if (!F.hasPersonalityFn())
    F.setPersonalityFn(
        declarePersonality(*F.getParent(), "__CxxFrameHandler3"));

  BasicBlock *Cleanup = BasicBlock::Create(F.getContext(), "ot.unwind", &F);
  IRBuilder<> Builder(Cleanup);
  Builder.CreateCleanupRet(
      Builder.CreateCleanupPad(ConstantTokenNone::get(F.getContext())));
  for (Instruction *I : reverse(Leaving))
    unwindTo(*I, Cleanup);
}

bool overthrow::resumesInCaller(const Instruction &I) {
  const auto *End = dyn_cast<CleanupReturnInst>(&I);
  return isa<ResumeInst>(I) ||
         (End && End->unwindsToCaller() &&
          isa<ConstantTokenNone>(End->getCleanupPad()->getParentPad()));
}

void overthrow::routeExceptionsThroughResumes(Function &F) {
  if (F.doesNotThrow())
    return;
  if (usesFunclets(F))
    return routeThroughFunclet(F);
  SmallVector<CallInst *> Throwing;
  for (Instruction &I : instructions(F)) {
    // Otherwise an exception that no clause takes passes the pad by.
    if (auto *Pad = dyn_cast<LandingPadInst>(&I))
      Pad->setCleanup(true);
    else if (auto *Call = dyn_cast<CallInst>(&I);
             Call && canBecomeInvoke(*Call))
      Throwing.push_back(Call);
  }
  if (Throwing.empty())
    return;
  if (!F.hasPersonalityFn())
    F.setPersonalityFn(choosePersonality(*F.getParent()));

  BasicBlock *Cleanup = BasicBlock::Create(F.getContext(), "ot.unwind", &F);
  IRBuilder<> Builder(Cleanup);
  LandingPadInst *Pad = Builder.CreateLandingPad(
      StructType::get(bytePointerType(F.getContext()), Builder.getInt32Ty()),
      0);
  Pad->setCleanup(true);
  Builder.CreateResume(Pad);
  // From the end, so that each split moves few instructions.
  for (CallInst *Call : reverse(Throwing))
    changeToInvokeAndSplitBasicBlock(Call, Cleanup);
}
