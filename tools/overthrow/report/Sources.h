#ifndef OT_REPORT_SOURCES_H
#define OT_REPORT_SOURCES_H

#include "symbols/Frame.h"

#include <map>

namespace ot {

/// The user's source files, read when first asked for.
class Sources {
public:
  /// Empty if it cannot be read.
  std::string_view line(const Frame &Place);
  unsigned lineCount(const Frame &Place) {
    line(Place);
    return Files[Place.File].Lines.size();
  }

private:
  struct File {
    std::string Text;
    std::vector<std::string_view> Lines;
  };

  std::map<std::string, File> Files;
};

} // namespace ot

#endif
