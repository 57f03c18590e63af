#include "judge/Answers.h"

#include "judge/Blame.h"
#include "overthrow/flows.h"

#include <algorithm>
#include <sys/wait.h>

namespace ot {

std::vector<std::string> Answers::learn(const Observation &Clean) {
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

/// Of several failures, the first that was visibly dropped.
static void blame(Evidence &Case, Fault &Found) {
  const std::vector<FailedCall> &Failed = Case.failedCalls();
  auto IsPassedOn = [](const FailedCall &Each) {
    Stack Dropper = dropperOf(Each);
    return Dropper.empty() ||
           (Dropper[0].Flows & (__ot::Returned | __ot::Reported));
  };
  auto Dropped = std::find_if_not(Failed.begin(), Failed.end(), IsPassedOn);
  Found.Blamed = Dropped == Failed.end() ? 0 : Dropped - Failed.begin();
  Found.Where = {Dropped == Failed.end()
                     ? "the failure is not reported, though it reaches"
                     : "the failure goes no further than",
                 dropperOf(Failed[Found.Blamed])};
  // A function that ignores failures does so throughout, and is mended at once.
  Found.Dropper = byCall(Found.Where.Frames);
  Found.Cause = byFunction(Found.Dropper);
}

std::optional<Fault> Answers::judge(Evidence &Case) const {
  const Observation &Run = Case.Run;
  Fault Found;
  Found.What = Kind::WrongOutput;
  if (Run.Objection) {
    Found.Summary = "the judge rejects the trial";
    Found.Message = *Run.Objection;
  } else if (!StatusIsSteady || !hasCleanStatus(Run) ||
             (Status != 0 && Run.Err != Err)) {
    return std::nullopt;
  } else if (ChecksOutput && Run.Out != Out) {
    Found.Summary = "the usual exit status, with different output";
    Found.Message = difference(Out.head(), Run.Out.head());
  } else {
    auto Wrong =
        std::find_if(Files.begin(), Files.end(), [&](const auto &Right) {
          return Run.Files.at(Right.first) != Right.second;
        });
    if (Wrong == Files.end())
      return std::nullopt;
    const std::optional<Output> &Got = Run.Files.at(Wrong->first);
    Found.Summary = fmt::format("the usual exit status, with {} {}",
                                Wrong->first, Got ? "different" : "missing");
    if (Got && Wrong->second)
      Found.Message = difference(Wrong->second->head(), Got->head());
  }
  blame(Case, Found);
  return Found;
}

} // namespace ot
