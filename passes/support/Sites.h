#ifndef OVERTHROW_PASSES_SUPPORT_SITES_H
#define OVERTHROW_PASSES_SUPPORT_SITES_H

#include "support/LLVM.h"

#include "llvm/ADT/StringMap.h"

namespace overthrow {

std::string joinPath(llvm::StringRef Directory, llvm::StringRef File);

/// The text of the site of \p At.
std::string describeSite(const llvm::Instruction &At);

/// Interns a module's sites, in the format of `ot_site`. Only the code refers
/// to them, so a site goes when the optimizer deletes its last call.
class Sites {
public:
  explicit Sites(llvm::Module &M) : M(M) {}

  /// A site in OT_SITE_SECTION, which a sweep expects to reach.
  llvm::Constant *listed(const llvm::Instruction &At);
  llvm::Constant *unlisted(const llvm::Instruction &At);
  /// The line on which \p F starts.
  llvm::Constant *ofFunction(const llvm::Function &F);
  /// A line of \p F, or of the function \p Symbol that was inlined into it.
  llvm::Constant *declaredAt(const llvm::DIScope *File, unsigned Line,
                             const llvm::Function &F,
                             llvm::StringRef Symbol = "");

private:
  using Pool = llvm::StringMap<llvm::Constant *>;

  llvm::Constant *intern(const std::string &Position, llvm::StringRef Symbol,
                         Pool &Known, llvm::StringRef Section);

  llvm::Module &M;
  Pool Listed;
  Pool Unlisted;
};

} // namespace overthrow

#endif
