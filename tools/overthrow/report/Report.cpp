#include "report/Report.h"

#include <algorithm>

namespace ot {

std::optional<Kind> parseKind(std::string_view Name) {
  for (size_t I = 0; I < std::size(__ot::KindNames); ++I)
    if (__ot::KindNames[I] == Name)
      return static_cast<Kind>(I);
  return std::nullopt;
}

std::string_view outcomeName(Outcome Named) {
  static constexpr std::string_view Names[] = {
      "recovered",          "handled", "gave up", "incomplete",
      "stopped for memory", "faulty"};
  return Names[static_cast<size_t>(Named)];
}

void visitFrames(Report &Whole, const std::function<void(Frame &)> &Visit) {
  auto VisitAll = [&](Stack &Frames) {
    std::for_each(Frames.begin(), Frames.end(), Visit);
  };
  for (auto *List :
       {&Whole.Findings, &Whole.Known, &Whole.Suppressed, &Whole.Reachable})
    for (Finding &Found : *List) {
      VisitAll(Found.Fault.Frames);
      VisitAll(Found.Start);
      for (FailedCall &Each : Found.Injected)
        VisitAll(Each.Frames);
      for (StackNote &Each : Found.Related)
        VisitAll(Each.Frames);
      for (PathStep &Each : Found.ErrorPath)
        Visit(Each.Where);
    }
  VisitAll(Whole.Unreached);
  for (ReachedSite &Each : Whole.Reached)
    Visit(Each.Where);
}

uint64_t Report::elsewhere() const {
  return Shards.Points - std::min(Shards.Points, Chosen);
}

uint64_t Report::incomplete() const {
  uint64_t Count = 0;
  for (const auto &[Reason, Points] : Unjudged)
    Count += Points;
  return Count;
}

ExitCode Report::exitCode() const {
  if (!Findings.empty())
    return ExitFindings;
  return Unjudged.empty() ? ExitClean : ExitIncomplete;
}

} // namespace ot
