#include "commands/Publisher.h"

#include "git/Git.h"
#include "report/Formats.h"
#include "report/Merge.h"
#include "support/Descriptor.h"
#include "support/Files.h"
#include "support/Text.h"

#include <filesystem>

namespace fs = std::filesystem;

namespace ot {

const std::vector<Format> &formats() {
  static const std::vector<Format> All = {
      {"--json", "Write the report as JSON; - is standard output",
       [](const Report &Result, const std::string &) {
         return writeJson(Result);
       }},
      {"--sarif", "Write it as SARIF 2.1.0, for code scanning", writeSarif},
      {"--junit", "Write it as JUnit XML", writeJUnit},
      {"--html", "Write it as one web page", writeHtml}};
  return All;
}

Publisher::Publisher(const ReportOptions &Options, const std::string &Program)
    : Options(Options) {
  std::map<std::string, std::string> Takers;
  for (const auto &[Flag, Path] : Options.Paths) {
    if (Path.empty())
      continue;
    checkReplaceable(Path, Program);
    TakesOutput |= Path == "-";
    if (auto [Taker, IsFirst] = Takers.try_emplace(fullPath(Path), Flag);
        !IsFirst && Path != NullDevice)
      fail("{} and {} both write '{}'", Taker->second, Flag, Path);
  }
  if (std::error_code Ignored; !Options.SourceRoot.empty() &&
                               !fs::is_directory(Options.SourceRoot, Ignored))
    fail("--source-root: there is no folder '{}'", Options.SourceRoot);
  for (const std::string &Path : Options.SuppressionFiles)
    Excuses.load(Path);
  if (!Options.BaselinePath.empty())
    Old.emplace(Options.BaselinePath);
}

std::string Publisher::sourceRoot(const Report &Result) const {
  if (!Options.SourceRoot.empty())
    return folderOf(fullPath(Options.SourceRoot + "/"));
  // A build folder may lie outside the work tree.
  std::optional<std::string> Top = workTreeOf(startFolder());
  if (!Top && !Result.Reached.empty())
    Top = workTreeOf(folderOf(fullPath(Result.Reached[0].Where.File)));
  return Top.value_or(startFolder());
}

int Publisher::publish(Report Result) {
  Result.Folder = startFolder();
  // What one trial shows to be the library's is not the tests' too.
  std::vector<Finding> &Apart = Result.OfTests;
  for (const Finding &Found : Result.Findings)
    Apart.erase(std::remove_if(
                    Apart.begin(), Apart.end(),
                    [&](const Finding &Each) { return Each.Id == Found.Id; }),
                Apart.end());
  Excuses.apply(Result);
  if (Old)
    Old->apply(Result);
  foldSymptoms(Result.Findings);
  // Only these need it, and finding it takes a process.
  bool NeedsRoot = Options.Annotates;
  for (const auto &[Flag, Path] : Options.Paths)
    NeedsRoot |= !Path.empty() && Flag != "--json";
  std::string Root = NeedsRoot ? sourceRoot(Result) : "";

  int Console = TakesOutput ? StandardError : StandardOutput;
  bool Colour = isFancyTerminal(Console);
  bool Printed = writeAll(
      Console, writeFindings(Result, Colour, Options.IsVerbose) +
                   (Options.Annotates ? writeAnnotations(Result, Root) : "") +
                   writeSummary(Result, Colour));
  int Error = errno;
  // One file that cannot be written must not cost the others.
  std::exception_ptr Trouble;
  for (const Format &Each : formats())
    try {
      if (const std::string &Path = Options.Paths.at(Each.Flag); !Path.empty())
        replaceFile(Path, Each.Write(Result, Root));
    } catch (const std::runtime_error &) {
      Trouble = std::current_exception();
    }
  if (Trouble)
    std::rethrow_exception(Trouble);
  if (errno = Error; !Printed && Error != EPIPE)
    failWithErrno("cannot print the report");
  return Result.exitCode();
}

} // namespace ot
