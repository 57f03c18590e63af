#include "commands/Commands.h"

#include "report/Formats.h"
#include "report/Merge.h"
#include "support/Files.h"

#include <filesystem>
#include <utility>

namespace fs = std::filesystem;

namespace ot {

/// Makes a report's paths lead to their files from here. Those of another
/// machine stay as they are, since this checkout may have the same files.
static void relocate(Report &Stored) {
  std::error_code Ignored;
  if (Stored.Folder == startFolder() ||
      !fs::is_directory(Stored.Folder, Ignored))
    return;
  std::map<std::string, std::string> Moved;
  visitFrames(Stored, [&](Frame &Each) {
    auto [Known, IsNew] = Moved.try_emplace(Each.File, Each.File);
    if (fs::path There = fs::path(Stored.Folder) / Each.File;
        IsNew && fs::is_regular_file(There, Ignored))
      Known->second = displayPath(There.generic_string());
    Each.File = Known->second;
  });
}

int mergeCommand(const MergeRequest &Request) {
  Publisher Output(Request.Reports, "");
  std::vector<StoredReport> Parts;
  for (const std::string &Path : Request.Inputs) {
    for (const auto &[Flag, Output] : Request.Reports.Paths)
      if (std::error_code Ignored;
          Flag != "--json" && fs::equivalent(Path, Output, Ignored))
        fail("{} would replace the report '{}'", Flag, Path);
    for (const StoredReport &Earlier : Parts)
      if (std::error_code Ignored; fs::equivalent(Path, Earlier.Path, Ignored))
        fail("'{}' is given twice", Path);
    relocate(Parts.emplace_back(StoredReport{Path, readJson(Path)}).Contents);
  }
  Report Whole = joinReports(std::move(Parts));
  // New excuses replace the stored ones.
  if (!Request.Reports.SuppressionFiles.empty())
    mergeFindings(Whole.Findings, std::exchange(Whole.Suppressed, {}));
  if (!Request.Reports.BaselinePath.empty())
    mergeFindings(Whole.Findings, std::exchange(Whole.Known, {}));
  return Output.publish(std::move(Whole));
}

} // namespace ot
