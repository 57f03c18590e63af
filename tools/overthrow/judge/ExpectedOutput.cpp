#include "judge/ExpectedOutput.h"

#include "judge/StackSearch.h"
#include "support/Files.h"
#include "support/Status.h"
#include "support/Text.h"

#include <algorithm>

namespace ot {

std::vector<std::string> ExpectedOutput::learn(const Observation &Clean) {
  std::vector<std::string> Notes;
  if (!Status) {
    Status = Clean.Ended.Status;
    Out = Clean.Out;
    Err = Clean.Err;
    if (!signalOf(*Status) && exitCodeOf(*Status) == EXIT_FAILURE)
      Notes.emplace_back("the clean run's status is 1, so a trial whose output "
                         "only ends early is taken to report its failure");
  }
  if (!hasCleanStatus(Clean) && std::exchange(StatusIsSteady, false))
    Notes.emplace_back("wrong output is not checked, as clean runs differ in "
                       "their exit status");
  if (Clean.Out != Out && std::exchange(ChecksOutput, false))
    Notes.emplace_back(
        "wrong output is not checked, as clean runs differ in their standard "
        "output; --judge takes a command that knows better");
  constexpr size_t MaxNamed = 3;
  std::vector<std::string> Paths = Files.learn(Clean.Outside);
  for (size_t Index = 0; Index < std::min(Paths.size(), MaxNamed); ++Index)
    Notes.push_back(displayPath(Paths[Index]) +
                    " is not compared, as clean runs differ in it");
  if (Paths.size() > MaxNamed)
    Notes.back() += ", nor are " + counted(Paths.size() - MaxNamed, "other");
  return Notes;
}

bool ExpectedOutput::isSteady(const std::string &Part) const {
  return StatusIsSteady && (Part.empty() ? ChecksOutput : Files.isSteady(Part));
}

bool ExpectedOutput::isMetBy(const Observation &Run) const {
  return hasCleanStatus(Run) && (!ChecksOutput || hasCleanOutput(Run)) &&
         Files.differences(Run.Outside).empty();
}

/// The two texts around their first difference.
static std::string difference(std::string_view Right, std::string_view Wrong,
                              size_t HeadSize) {
  size_t At =
      std::mismatch(Right.begin(), Right.end(), Wrong.begin(), Wrong.end())
          .first -
      Right.begin();
  if (At == HeadSize)
    return fmt::format("the difference lies beyond the first {} KB", At >> 10);
  if (Right.find('\0') != std::string_view::npos)
    return fmt::format("they first differ at byte {}", At + 1);
  constexpr size_t Before = 40, Width = 100;
  size_t LineStart = Right.substr(0, At).rfind('\n') + 1;
  size_t Start = At - std::min(At - LineStart, Before);
  bool EndsOneLine = Right.substr(At, 1) == "\n" || Wrong.substr(At, 1) == "\n";
  auto Excerpt = [&](std::string_view Text) -> std::string {
    if (LineStart == Text.size())
      return "(the end)";
    std::string_view Line = Text.substr(Start, Text.find('\n', Start) - Start);
    // Programs for Windows end their lines so.
    if (endsWith(Line, "\r") && !(Start + Line.size() - 1 == At && EndsOneLine))
      Line.remove_suffix(1);
    return fmt::format("{}{}{}", Start > LineStart ? "..." : "",
                       Line.substr(0, Width), Line.size() > Width ? "..." : "");
  };
  return fmt::format("line {0} should be: {1}\nline {0} is:        {2}",
                     std::count(Right.begin(), Right.begin() + At, '\n') + 1,
                     Excerpt(Right), Excerpt(Wrong));
}

/// For a trial with the clean run's status. If that is not 0, it may as well be
/// the trial's way to report its failure.
bool ExpectedOutput::mayReportFailure(Evidence &Case) const {
  const Observation &Run = Case.Run;
  if (Status == 0 || Run.Err != Err)
    return Status != 0;
  if (signalOf(*Status) || exitCodeOf(*Status) != EXIT_FAILURE)
    return false;
  // Status 1 is the usual way, unless the trial went on to the usual last line,
  // or dropped the failure and said nothing of it.
  bool EndsAsUsual =
      Out.size() && Run.Out != Out &&
      withoutDigits(Run.Out.ending(1)) == withoutDigits(Out.ending(1)) &&
      !startsWith(Out.head(), Run.Out.head());
  Stack Site = dropSiteOf(Case.failedCalls()[0]);
  bool DropsFailure =
      !Site.empty() && !passesFailureOn(Site[0]) &&
      startsWith(Out.head(), Run.Out.head()) && Case.Process.Exit &&
      Case.Process.Exit->How != protocol::ExitKind::ExitBelowMain;
  return !EndsAsUsual && !DropsFailure;
}

std::vector<std::string>
ExpectedOutput::wrongFiles(const Observation &Run) const {
  std::vector<std::string> Paths;
  for (const std::string &Path : NamedFiles)
    if (auto [Right, Wrong] = Files.versions(Path, Run.Outside);
        Files.isSteady(Path) &&
        (Right != Wrong || !Run.Outside.Files.count(Path)))
      Paths.push_back(Path);
  if (ComparesOthers)
    for (std::string &Path : Files.differences(Run.Outside))
      Paths.push_back(std::move(Path));
  return Paths;
}

std::optional<Fault> ExpectedOutput::judge(Evidence &Case) const {
  const Observation &Run = Case.Run;
  Fault Bug;
  Bug.What = Kind::WrongOutput;
  if (Run.Objection) {
    Bug.Summary = "the judge rejects the trial";
    Bug.Message = *Run.Objection;
  } else if (!StatusIsSteady || !hasCleanStatus(Run) ||
             mayReportFailure(Case)) {
    return std::nullopt;
  } else {
    std::vector<std::string> Paths = wrongFiles(Run);
    Bug.WrongParts.insert(Paths.begin(), Paths.end());
    if (ChecksOutput && Run.Out != Out) {
      Bug.WrongParts.emplace();
      Bug.Summary = "the usual exit status, with different output";
      Bug.Message = difference(Out.head(), Run.Out.head(), Output::HeadSize);
    } else if (Paths.empty()) {
      return std::nullopt;
    } else {
      auto [Right, Wrong] = Files.versions(Paths[0], Run.Outside);
      bool IsMissing = !Wrong.exists() || Right == Wrong;
      Bug.Summary = fmt::format("the usual exit status, with {} {}",
                                displayPath(Paths[0]),
                                IsMissing ? "missing" : "different");
      if (!IsMissing)
        Bug.Message = difference(Right.Head, Wrong.Head, FileState::HeadSize);
    }
  }
  Case.blame(Bug, Symptom::WrongOutput);
  // No stack shows where the output went wrong, so the cause stands for it.
  Bug.Where = std::exchange(Bug.Related, {}).at(0);
  return Bug;
}

} // namespace ot
