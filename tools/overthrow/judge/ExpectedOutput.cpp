#include "judge/ExpectedOutput.h"

#include <algorithm>
#include <sys/wait.h>

namespace ot {

std::vector<std::string> ExpectedOutput::learn(const Observation &Clean) {
  std::vector<std::string> Notes;
  if (!Status) {
    Status = Clean.Ended.Status;
    Out = Clean.Out;
    Err = Clean.Err;
    Files = Clean.Files;
    if (WIFEXITED(*Status) && WEXITSTATUS(*Status) == EXIT_FAILURE &&
        std::exchange(StatusIsSteady, false))
      Notes.emplace_back(
          "wrong output is not checked, as the clean run's status is 1, like "
          "that of a failure that is reported");
  }
  if (!hasCleanStatus(Clean) && std::exchange(StatusIsSteady, false))
    Notes.emplace_back("wrong output is not checked, as clean runs differ in "
                       "their exit status");
  if (Clean.Out != Out && std::exchange(ChecksOutput, false))
    Notes.emplace_back(
        "wrong output is not checked, as clean runs differ in their standard "
        "output; --judge takes a command that knows better");
  for (const auto &[Path, Contents] : Clean.Files)
    if (auto Known = Files.find(Path);
        Known != Files.end() && Known->second != Contents) {
      Files.erase(Known);
      Notes.push_back(
          fmt::format("{} is not compared, as clean runs differ in it", Path));
    }
  return Notes;
}

/// The two texts around their first difference.
static std::string difference(std::string_view Right, std::string_view Wrong) {
  size_t At =
      std::mismatch(Right.begin(), Right.end(), Wrong.begin(), Wrong.end())
          .first -
      Right.begin();
  if (At == Output::HeadSize)
    return fmt::format("the difference lies beyond the first {} KB", At >> 10);
  constexpr size_t Before = 40, Width = 100;
  size_t LineStart = Right.substr(0, At).rfind('\n') + 1;
  size_t Start = At - std::min(At - LineStart, Before);
  auto Excerpt = [&](std::string_view Text) -> std::string {
    if (LineStart == Text.size())
      return "(the end)";
    std::string_view Line = Text.substr(Start, Text.find('\n', Start) - Start);
    return fmt::format("{}{}{}", Start > LineStart ? "..." : "",
                       Line.substr(0, Width), Line.size() > Width ? "..." : "");
  };
  return fmt::format("line {0} should be: {1}\nline {0} is:        {2}",
                     std::count(Right.begin(), Right.begin() + At, '\n') + 1,
                     Excerpt(Right), Excerpt(Wrong));
}

std::optional<Fault> ExpectedOutput::judge(Evidence &Case) const {
  const Observation &Run = Case.Run;
  Fault Bug;
  Bug.What = Kind::WrongOutput;
  if (Run.Objection) {
    Bug.Summary = "the judge rejects the trial";
    Bug.Message = *Run.Objection;
  } else if (!StatusIsSteady || !hasCleanStatus(Run) ||
             (Status != 0 && Run.Err != Err)) {
    return std::nullopt;
  } else if (ChecksOutput && Run.Out != Out) {
    Bug.Summary = "the usual exit status, with different output";
    Bug.Message = difference(Out.head(), Run.Out.head());
  } else {
    auto Wrong =
        std::find_if(Files.begin(), Files.end(), [&](const auto &Right) {
          return Run.Files.at(Right.first) != Right.second;
        });
    if (Wrong == Files.end())
      return std::nullopt;
    const std::optional<Output> &Got = Run.Files.at(Wrong->first);
    Bug.Summary = fmt::format("the usual exit status, with {} {}", Wrong->first,
                              Got ? "different" : "missing");
    if (Got && Wrong->second)
      Bug.Message = difference(Wrong->second->head(), Got->head());
  }
  Case.blame(Bug, Symptom::WrongOutput);
  // No stack shows where the output went wrong, so the cause stands for it.
  Bug.Where = std::exchange(Bug.Related, {}).at(0);
  return Bug;
}

} // namespace ot
