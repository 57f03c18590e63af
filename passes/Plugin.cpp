// The entry point for `clang -fpass-plugin=` and `opt -load-pass-plugin=`.

#include "Options.h"
#include "Passes.h"

#include "llvm/Passes/PassBuilder.h"
#if __has_include("llvm/Plugins/PassPlugin.h")
#include "llvm/Plugins/PassPlugin.h"
#else
#include "llvm/Passes/PassPlugin.h"
#endif

using namespace llvm;
using namespace overthrow;
using __ot::Feature;

/// Any later, and the optimizer has deleted allocations and their checks.
static void addFirstPasses(ModulePassManager &Passes) {
  const __ot::FeatureSet On = choices().features();
  Passes.addPass(ConfigPass(choices()));
  if (On.has(Feature::Optnone))
    Passes.addPass(OptnonePass());
  if (On.has(Feature::Alloc)) {
    Passes.addPass(FlowPass());
    Passes.addPass(OutlinePass());
    Passes.addPass(MarkPass());
  }
  if (On.hasAny(Feature::VTable, Feature::VcallTrace, Feature::VTableDiag))
    Passes.addPass(VTablePass(On));
  if (On.has(Feature::Autofree))
    Passes.addPass(AutofreePass());
  if (On.has(Feature::Alloc)) {
    Passes.addPass(ReferencePass());
    Passes.addPass(AllocatorPass(allocatorNames()));
    Passes.addPass(InterceptPass());
    Passes.addPass(ObjCPass());
    Passes.addPass(FalliblePass(interceptedNames()));
    Passes.addPass(WatchPass());
  }
  if (On.has(Feature::Trace))
    Passes.addPass(TracePass());
  if (On.has(Feature::Bounds))
    Passes.addPass(KeepAccessesPass());
  // Last, so that the sites in the harness bear its own name.
  if (On.has(Feature::Fuzz))
    Passes.addPass(FuzzPass());
  Passes.addPass(FuncletPass());
}

static void addLastPasses(ModulePassManager &Passes) {
  if (choices().features().has(Feature::Bounds))
    Passes.addPass(BoundsPass());
  Passes.addPass(FuncletPass());
}

static void registerPasses(PassBuilder &Builder) {
  Builder.registerPipelineStartEPCallback(
      [](ModulePassManager &Passes, auto...) { addFirstPasses(Passes); });
  Builder.registerOptimizerLastEPCallback(
      [](ModulePassManager &Passes, auto...) { addLastPasses(Passes); });
  Builder.registerPipelineParsingCallback(
      [](StringRef Name, ModulePassManager &Passes,
         ArrayRef<PassBuilder::PipelineElement>) {
        if (Name != "overthrow")
          return false;
        addFirstPasses(Passes);
        addLastPasses(Passes);
        return true;
      });
}

extern "C" LLVM_ATTRIBUTE_WEAK PassPluginLibraryInfo llvmGetPassPluginInfo() {
  return {LLVM_PLUGIN_API_VERSION, "overthrow", LLVM_VERSION_STRING,
          registerPasses};
}
