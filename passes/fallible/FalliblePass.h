#ifndef OVERTHROW_PASSES_FALLIBLE_FALLIBLEPASS_H
#define OVERTHROW_PASSES_FALLIBLE_FALLIBLEPASS_H

#include "llvm/IR/PassManager.h"

#include <string>
#include <vector>

namespace overthrow {

/// Lets the runtime fail the calls of fallible.def and of --ot-intercept. It
/// runs after InterceptPass, which inlines the wrappers of _FORTIFY_SOURCE, and
/// before WatchPass, so that only a call that is really made is watched.
class FalliblePass : public llvm::PassInfoMixin<FalliblePass> {
public:
  explicit FalliblePass(std::vector<std::string> Names)
      : Names(std::move(Names)) {}

  llvm::PreservedAnalyses run(llvm::Module &M, llvm::ModuleAnalysisManager &);
  static bool isRequired() { return true; }

private:
  std::vector<std::string> Names;
};

} // namespace overthrow

#endif
