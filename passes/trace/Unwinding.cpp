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

bool overthrow::usesFunclets(const Function &F) {
  return F.hasPersonalityFn() ? isScopedEHPersonality(
                                    classifyEHPersonality(F.getPersonalityFn()))
                              : Triple(F.getParent()->getTargetTriple())
                                    .isWindowsMSVCEnvironment();
}

/// Functions are inlined only into those of the same personality. C's runs the
/// cleanups of any language.
static Constant *choosePersonality(Module &M) {
  const std::string Kind =
      Triple(M.getTargetTriple()).isOSWindows() ? "seh0" : "v0";
  if (Function *Cxx = M.getFunction("__gxx_personality_" + Kind))
    return Cxx;
  return cast<Constant>(
      M.getOrInsertFunction(
           "__gcc_personality_" + Kind,
           FunctionType::get(Type::getInt32Ty(M.getContext()), true))
          .getCallee());
}

static bool canBecomeInvoke(const CallInst &Call) {
  return !Call.doesNotThrow() && !Call.isMustTailCall() &&
         !Call.isInlineAsm() && !isa<IntrinsicInst>(Call);
}

void overthrow::routeExceptionsThroughResumes(Function &F) {
  if (F.doesNotThrow() || usesFunclets(F))
    return;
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
