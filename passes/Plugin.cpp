// The entry point for `clang -fpass-plugin=` and `opt -load-pass-plugin=`.

#include "HostVersion.h"
#include "flows/FlowPass.h"
#include "intercept/InterceptPass.h"
#include "watch/WatchPass.h"

#include "llvm/Passes/PassBuilder.h"
#if __has_include("llvm/Plugins/PassPlugin.h")
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

using namespace llvm;

static void addPasses(ModulePassManager &Passes) {
  Passes.addPass(overthrow::FlowPass());
  Passes.addPass(overthrow::InterceptPass());
  Passes.addPass(overthrow::WatchPass());
}

static void registerPasses(PassBuilder &Builder) {
  // Any later, and the optimizer has deleted allocations and their checks.
  Builder.registerPipelineStartEPCallback(
      [](ModulePassManager &Passes, OptimizationLevel) { addPasses(Passes); });
  Builder.registerPipelineParsingCallback(
      [](StringRef Name, ModulePassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Name != "overthrow")
          return false;
        addPasses(Passes);
        return true;
      });
}

extern "C" LLVM_ATTRIBUTE_WEAK PassPluginLibraryInfo llvmGetPassPluginInfo() {
  overthrow::exitUnlessHostMatches();
  return {LLVM_PLUGIN_API_VERSION, "overthrow", LLVM_VERSION_STRING,
          registerPasses};
}
