#include "trace/TracePass.h"

using namespace llvm;
using namespace overthrow;

PreservedAnalyses TracePass::run(Module &, ModuleAnalysisManager &) {
  return PreservedAnalyses::all();
}
