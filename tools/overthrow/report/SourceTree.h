#ifndef OT_REPORT_SOURCETREE_H
#define OT_REPORT_SOURCETREE_H

#include "report/Report.h"
#include "report/Sources.h"

namespace ot {

/// The user's source files, named from a root folder.
class SourceTree : public Sources {
public:
  /// Without a root, files keep their names.
  explicit SourceTree(std::string Root = {}) : Root(std::move(Root)) {}

  /// Relative to the root if the file lies below that, or else absolute.
  const std::string &path(const std::string &File);
  std::string location(Frame At);
  bool holds(const Frame &At);
  /// Where to pin a finding: at its fault, or else at the nearest frame that
  /// lies below the root. Null if no frame names a file.
  const Frame *anchor(const Finding &Found);

private:
  std::string Root;
  std::map<std::string, std::string> Paths;
};

} // namespace ot

#endif
