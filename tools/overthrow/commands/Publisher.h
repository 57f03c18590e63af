// What becomes of a report: its excuses, the console, and the files.
#ifndef OT_COMMANDS_PUBLISHER_H
#define OT_COMMANDS_PUBLISHER_H

#include "report/Baseline.h"
#include "report/Suppressions.h"

namespace ot {

struct Format {
  const char *Flag, *Help;
  std::string (*Write)(const Report &, const std::string &Root);
};

const std::vector<Format> &formats();

struct ReportOptions {
  std::vector<std::string> SuppressionFiles;
  std::string BaselinePath;
  /// By the format's flag; empty where it is not wanted.
  std::map<std::string, std::string> Paths;
  bool Annotates = false, IsVerbose = false;
  std::string SourceRoot;
};

class Publisher {
public:
  /// Refuses a bad file now, before the work. No report may replace `Program`.
  Publisher(const ReportOptions &Options, const std::string &Program);

  /// Returns the exit status.
  int publish(Report Result);

private:
  std::string sourceRoot(const Report &Result) const;

  const ReportOptions &Options;
  Suppressions Excuses;
  std::optional<Baseline> Old;
  bool TakesOutput = false;
};

} // namespace ot

#endif
