#include "Passes.h"

#include "support/FunctionFilter.h"

#include "llvm/IR/Module.h"

using namespace llvm;
using namespace overthrow;

/// Such a function may compile, or link, only once it is inlined.
static bool needsInlining(const Function &F) {
  return F.hasFnAttribute(Attribute::AlwaysInline) ||
         F.hasAvailableExternallyLinkage();
}

PreservedAnalyses OptnonePass::run(Module &M, ModuleAnalysisManager &) {
  bool Changed = false;
  for (Function &F : M) {
    if (!isUsersFunction(F) || needsInlining(F) || F.hasOptNone())
      continue;
    // By name, since older versions lack the last.
    for (const char *Conflicting : {"optsize", "minsize", "optdebug"})
      if (const Attribute::AttrKind Kind =
              Attribute::getAttrKindFromName(Conflicting))
        F.removeFnAttr(Kind);
    F.addFnAttr(Attribute::OptimizeNone);
    F.addFnAttr(Attribute::NoInline);
    Changed = true;
  }
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
