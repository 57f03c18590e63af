// Files of `kind:pattern` lines, as the sanitizers have.
#ifndef OT_REPORT_SUPPRESSIONS_H
#define OT_REPORT_SUPPRESSIONS_H

#include "report/Report.h"

namespace ot {

class Suppressions {
public:
  /// Adds a file's lines to those of earlier files.
  void load(const std::string &Path);
  /// Moves the findings that match to Result.Suppressed, and notes each line
  /// that matches none.
  void apply(Report &Result);

private:
  struct Rule {
    /// Empty for every kind.
    std::optional<Kind> What;
    std::string Pattern;
    /// "FILE:LINE: TEXT".
    std::string Origin;
    bool Used = false;
  };

  static Rule parse(std::string_view Line, const std::string &Place);
  /// Marks the lines that do as used.
  bool suppresses(const Finding &Found);

  std::vector<Rule> Rules;
};

} // namespace ot

#endif
