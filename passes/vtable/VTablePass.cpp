#include "vtable/VTablePass.h"

using namespace llvm;
using namespace overthrow;

PreservedAnalyses VTablePass::run(Module &, ModuleAnalysisManager &) const {
  return PreservedAnalyses::all();
}
