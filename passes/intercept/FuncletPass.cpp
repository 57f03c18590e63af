#include "Passes.h"

#include "intercept/Noexcept.h"
#include "support/Compat.h"

#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#if __has_include("llvm/IR/EHPersonalities.h")
#include "llvm/IR/EHPersonalities.h"
#else
#include "llvm/Analysis/EHPersonalities.h"
#endif

using namespace llvm;
using namespace overthrow;

static bool isHookWithoutFunclet(const CallBase &Call) {
  const Value *Callee = Call.getCalledOperand()->stripPointerCasts();
  return isa<Function>(Callee) && startsWith(Callee->getName(), "__ot_") &&
         !Call.getOperandBundle(LLVMContext::OB_funclet);
}

static void nameFunclet(CallBase &Call, Value *Pad) {
  CallBase *Named = CallBase::addOperandBundle(&Call, LLVMContext::OB_funclet,
                                               OperandBundleDef("funclet", Pad),
                                               positionBefore(Call));
  Named->copyMetadata(Call);
  Call.replaceAllUsesWith(Named);
  Call.eraseFromParent();
}

static bool nameFunclets(Function &F) {
  if (!F.hasPersonalityFn() ||
      !isScopedEHPersonality(classifyEHPersonality(F.getPersonalityFn())))
    return false;
  bool Changed = false;
  for (const auto &[Block, Funclets] : colorEHFunclets(F)) {
    if (Funclets.size() != 1)
      continue;
    Instruction &Pad = *find_if(*Funclets.front(), [](const Instruction &I) {
      return !isa<PHINode>(I);
    });
    if (!isa<FuncletPadInst>(Pad))
      continue;
    for (Instruction &I : make_early_inc_range(*Block))
      if (auto *Call = dyn_cast<CallBase>(&I);
          Call && isHookWithoutFunclet(*Call)) {
        nameFunclet(*Call, &Pad);
        Changed = true;
      }
  }
  return Changed;
}

PreservedAnalyses FuncletPass::run(Module &M, ModuleAnalysisManager &) {
  bool Changed = catchAtNoexcept(M);
  for (Function &F : M)
    if (!F.isDeclaration())
      Changed |= nameFunclets(F);
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
