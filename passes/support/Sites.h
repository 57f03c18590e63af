#ifndef OVERTHROW_PASSES_SUPPORT_SITES_H
#define OVERTHROW_PASSES_SUPPORT_SITES_H

#include "llvm/ADT/StringMap.h"

namespace llvm {
class Constant;
class Instruction;
class Module;
} // namespace llvm

namespace overthrow {

/// Interns a module's sites, in the format of `ot_site`. Only the code refers
/// to them, so a site goes when the optimizer deletes its last call.
class Sites {
public:
  explicit Sites(llvm::Module &M) : M(M) {}

  /// A site in OT_SITE_SECTION, which a sweep expects to reach.
  llvm::Constant *listed(const llvm::Instruction &At);
  llvm::Constant *unlisted(const llvm::Instruction &At);

private:
  using Pool = llvm::StringMap<llvm::Constant *>;

  llvm::Constant *intern(const llvm::Instruction &At, Pool &Known,
                         llvm::StringRef Section);

  llvm::Module &M;
  Pool Listed;
  Pool Unlisted;
};

} // namespace overthrow

#endif
