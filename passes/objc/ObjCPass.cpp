#include "objc/ObjCPass.h"

using namespace llvm;
using namespace overthrow;

PreservedAnalyses ObjCPass::run(Module &, ModuleAnalysisManager &) {
  return PreservedAnalyses::all();
}
