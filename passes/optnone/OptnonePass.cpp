#include "optnone/OptnonePass.h"

using namespace llvm;
using namespace overthrow;

PreservedAnalyses OptnonePass::run(Module &, ModuleAnalysisManager &) {
  return PreservedAnalyses::all();
}
