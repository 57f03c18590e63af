#include "bounds/BoundsPass.h"

using namespace llvm;
using namespace overthrow;

PreservedAnalyses BoundsPass::run(Module &, ModuleAnalysisManager &) {
  return PreservedAnalyses::all();
}
