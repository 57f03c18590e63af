// Chooses points by file, function or module.
#ifndef OT_POINTS_FILTER_H
#define OT_POINTS_FILTER_H

#include "symbols/Frame.h"

namespace ot {

class Filter {
public:
  /// Takes "file:GLOB", "function:GLOB" or "module:GLOB", and fails on others.
  void add(std::string_view Text, bool Skips);
  bool empty() const { return Rules.empty(); }

  /// Notes which rules have matched.
  bool admits(const Stack &Context);
  std::vector<std::string> unusedRules() const;

private:
  struct Rule {
    std::string Text;
    std::string Frame::*Field;
    std::string Glob;
    bool Skips;
    bool Used = false;
  };

  std::vector<Rule> Rules;
};

} // namespace ot

#endif
