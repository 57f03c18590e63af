// The entry point for `clang -fpass-plugin=` and `opt -load-pass-plugin=`.

#include "HostVersion.h"
#include "fallible/FalliblePass.h"
#include "flows/FlowPass.h"
#include "intercept/InterceptPass.h"
#include "watch/WatchPass.h"

#include "llvm/Passes/PassBuilder.h"
#include "llvm/Support/CommandLine.h"
#if __has_include("llvm/Plugins/PassPlugin.h")
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

using namespace llvm;

// An option is registered as the plugin loads, which could crash another LLVM.
[[maybe_unused]] static const bool HostMatches =
    (overthrow::exitUnlessHostMatches(), true);

static cl::list<std::string>
    InterceptedNames("ot-intercept", cl::CommaSeparated,
                     cl::value_desc("name,..."),
                     cl::desc("Further functions that Overthrow can fail"));

static void addPasses(ModulePassManager &Passes) {
  Passes.addPass(overthrow::FlowPass());
  Passes.addPass(overthrow::InterceptPass());
  Passes.addPass(overthrow::FalliblePass(
      {InterceptedNames.begin(), InterceptedNames.end()}));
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
  return {LLVM_PLUGIN_API_VERSION, "overthrow", LLVM_VERSION_STRING,
          registerPasses};
}
