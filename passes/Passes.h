// The passes, in the order in which Plugin.cpp runs them.
#ifndef OVERTHROW_PASSES_PASSES_H
#define OVERTHROW_PASSES_PASSES_H

#include "overthrow/choices.h"

#include "llvm/IR/PassManager.h"

namespace overthrow {

/// Runs at -O0 too, and on `optnone` functions.
// NOLINTNEXTLINE(bugprone-crtp-constructor-accessibility): as PassInfoMixin.
template <typename Pass> struct RequiredPass : llvm::PassInfoMixin<Pass> {
  static bool isRequired() { return true; }
};

/// Records the build's choices, and refers to the runtime that they need.
struct ConfigPass : RequiredPass<ConfigPass> {
  explicit ConfigPass(const __ot::Choices &Chosen) : Chosen(Chosen) {}
  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &) const;

  __ot::Choices Chosen;
};

/// Keeps the user's functions from being optimized or inlined.
struct OptnonePass : RequiredPass<OptnonePass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
};

/// Records in OT_FLOW_SECTION what each call's caller does with its result.
/// It reads the front end's code, and so runs before the other passes.
struct FlowPass : RequiredPass<FlowPass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
};

/// Records in OT_OUTLINE_SECTION each function's lines and calls.
struct OutlinePass : RequiredPass<OutlinePass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
};

/// Marks each function with its file and with whose code it is, and keeps test
/// code and the code under test in frames of their own.
struct MarkPass : RequiredPass<MarkPass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
};

/// Tells the runtime of virtual calls.
struct VTablePass : RequiredPass<VTablePass> {
  explicit VTablePass(__ot::FeatureSet Features) : Features(Features) {}
  llvm::PreservedAnalyses run(llvm::Module &M,
                              llvm::ModuleAnalysisManager &) const;

  __ot::FeatureSet Features;
};

/// Releases the blocks that are provably lost.
struct AutofreePass : RequiredPass<AutofreePass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
};

/// Tells the runtime of changes to what look like counts of references.
struct ReferencePass : RequiredPass<ReferencePass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
};

/// Lets the runtime fail the program's own allocators: those that are marked
/// `malloc` or `alloc_size`, and those of --ot-allocator.
class AllocatorPass : public RequiredPass<AllocatorPass> {
public:
  explicit AllocatorPass(std::vector<std::string> Names)
      : Names(std::move(Names)) {}

  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);

private:
  std::vector<std::string> Names;
};

/// Sends the calls of calls.def to the runtime's hooks.
struct InterceptPass : RequiredPass<InterceptPass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
};

/// Tells the runtime of new Objective-C objects.
struct ObjCPass : RequiredPass<ObjCPass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
};

/// Lets the runtime fail the calls of fallible.def and of --ot-intercept. It
/// runs after InterceptPass, which inlines the wrappers of _FORTIFY_SOURCE, and
/// before WatchPass, so that only a call that is really made is watched.
class FalliblePass : public RequiredPass<FalliblePass> {
public:
  explicit FalliblePass(std::vector<std::string> Names)
      : Names(std::move(Names)) {}

  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);

private:
  std::vector<std::string> Names;
};

/// Tells the runtime of the calls of watched.def. It runs after InterceptPass,
/// which inlines the wrappers of _FORTIFY_SOURCE.
struct WatchPass : RequiredPass<WatchPass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
};

/// Tells the runtime when the user's functions are entered and left.
struct TracePass : RequiredPass<TracePass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
};

/// Runs first, and keeps the optimizer from inventing or deleting the accesses
/// that BoundsPass checks.
struct KeepAccessesPass : RequiredPass<KeepAccessesPass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
  /// Takes back what would slow the code down, once it is optimized.
  static void undo(llvm::Function &F);
};

/// Puts the runtime between a fuzzer and LLVMFuzzerTestOneInput.
struct FuzzPass : RequiredPass<FuzzPass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
};

/// Names the funclet of each hook's call in a Windows exception handler. The
/// code generator drops a call that does not, with all that follows it. It also
/// applies catchAtNoexcept.
struct FuncletPass : RequiredPass<FuncletPass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
};

/// Checks loads and stores. It runs last, on optimized code.
struct BoundsPass : RequiredPass<BoundsPass> {
  static llvm::PreservedAnalyses run(llvm::Module &M,
                                     llvm::ModuleAnalysisManager &);
};

} // namespace overthrow

#endif
