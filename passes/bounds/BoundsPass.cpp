#include "Passes.h"

#include "bounds/Checks.h"
#include "bounds/Locals.h"
#include "bounds/Registration.h"
#include "support/FunctionFilter.h"
#include "support/HookType.h"
#include "support/Sites.h"

#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace overthrow;

/// A program may use all the bytes that this function promises.
static void redirectUsableSize(Module &M, Sites &ModuleSites) {
  Function *Real = M.getFunction("malloc_usable_size");
  if (!Real || !Real->isDeclaration() || Real->arg_size() != 1 ||
      !Real->getArg(0)->getType()->isPointerTy() ||
      !Real->getReturnType()->isIntegerTy(64))
    return;
  // Its address may be taken, so a function stands in for it.
  Function *StandIn =
      Function::Create(Real->getFunctionType(), GlobalValue::InternalLinkage,
                       "__ot_usable_size.call", M);
  IRBuilder<> Builder(BasicBlock::Create(M.getContext(), "", StandIn));
  Builder.CreateRet(Builder.CreateCall(
      OT_DECLARE_HOOK(M, __ot_usable_size),
      {Builder.CreatePointerCast(StandIn->getArg(0),
                                 bytePointerType(M.getContext())),
       ModuleSites.ofFunction(*StandIn)}));
  Real->replaceAllUsesWith(StandIn);
  Real->eraseFromParent();
}

static bool canInstrument(const Function &F) {
  // A call in a funclet would need its pad, and there is no runtime for those.
  return !F.hasFnAttribute(Attribute::DisableSanitizerInstrumentation) &&
         !F.isPresplitCoroutine() && none_of(F, [](const BasicBlock &Block) {
           return Block.isEHPad() && !Block.isLandingPad();
         });
}

static void instrument(Function &F, FunctionAnalysisManager &Analyses,
                       Sites &ModuleSites) {
  ScalarEvolution &Ranges = Analyses.getResult<ScalarEvolutionAnalysis>(F);
  SmallVector<AllocaInst *, 4> Exposed;
  // AddressSanitizer moves the locals, and checks them itself.
  if (!F.hasFnAttribute(Attribute::SanitizeAddress))
    for (Instruction &I : instructions(F))
      if (auto *Local = dyn_cast<AllocaInst>(&I);
          Local && isExposed(*Local, &Ranges))
        Exposed.push_back(Local);
  emitChecks(
      planChecks(F, Analyses.getResult<DominatorTreeAnalysis>(F), Ranges),
      ModuleSites);
  registerLocals(F, Exposed, ModuleSites);
}

PreservedAnalyses BoundsPass::run(Module &M, ModuleAnalysisManager &Analyses) {
  auto &OfFunctions =
      Analyses.getResult<FunctionAnalysisManagerModuleProxy>(M).getManager();
  Sites ModuleSites(M);
  for (Function &F : M) {
    if (!claimFunction(F, "bounds"))
      continue;
    KeepAccessesPass::undo(F);
    OfFunctions.invalidate(F, PreservedAnalyses::none());
    if (canInstrument(F) && holdsUsersCode(F))
      instrument(F, OfFunctions, ModuleSites);
  }
  redirectUsableSize(M, ModuleSites);
  return PreservedAnalyses::none();
}
