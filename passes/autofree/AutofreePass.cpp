#include "autofree/AutofreePass.h"

using namespace llvm;
using namespace overthrow;

PreservedAnalyses AutofreePass::run(Module &, ModuleAnalysisManager &) {
  return PreservedAnalyses::all();
}
