#include "Passes.h"

#include "calls/Callees.h"
#include "calls/HeaderWrappers.h"
#include "calls/HookCalls.h"
#include "intercept/ExitRoots.h"
#include "intercept/GlobalRoots.h"
#include "intercept/PointerCalls.h"
#include "support/Frames.h"
#include "support/FunctionFilter.h"
#include "support/Sites.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace overthrow;

/// realpath allocates only if it is given no buffer.
static bool alwaysAllocates(const CallBase &Call, const InterceptedCall &Row) {
  return Row.Role == CallRole::Allocates &&
         (Row.Id != CallId::Realpath ||
          isa<ConstantPointerNull>(Call.getArgOperand(1)));
}

static void interceptCalls(Function &F, Sites &ModuleSites) {
  SmallVector<std::pair<CallBase *, const InterceptedCall *>, 8> Direct;
  SmallVector<CallBase *, 8> Indirect;
  SmallVector<CallBase *, 2> Exits;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallBase>(&I);
    if (!Call)
      continue;
    // Merged calls would be one context, and have no line.
    if (!isa<IntrinsicInst>(Call) && !Call->isInlineAsm())
      Call->addFnAttr(Attribute::NoMerge);
    if (Call->isIndirectCall()) {
      Indirect.push_back(Call);
    } else if (const InterceptedCall *Row = identifyDirectCall(*Call)) {
      Direct.emplace_back(Call, Row);
      if (Row->Role == CallRole::Exits)
        Exits.push_back(Call);
    }
  }

  keepLocalsAtExits(F, Exits);
  for (const auto &[Call, Row] : Direct) {
    Constant *Site = alwaysAllocates(*Call, *Row) ? ModuleSites.listed(*Call)
                                                  : ModuleSites.unlisted(*Call);
    replaceWithHook(*Call, *Row, *Site);
  }
  for (CallBase *Call : Indirect)
    guardPointerCall(*Call, ModuleSites);
}

PreservedAnalyses InterceptPass::run(Module &M, ModuleAnalysisManager &) {
  bool Changed = keepGlobalsInMemory(M);
  Sites ModuleSites(M);
  for (Function &F : M) {
    if (isHeaderWrapper(F) || !claimFunction(F, "intercepted"))
      continue;
    keepFrameVisible(F);
    inlineFortifyWrappers(F);
    interceptCalls(F, ModuleSites);
    Changed = true;
  }
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
