#include "bounds/KeepAccessesPass.h"

using namespace llvm;
using namespace overthrow;

PreservedAnalyses KeepAccessesPass::run(Module &, ModuleAnalysisManager &) {
  return PreservedAnalyses::all();
}
