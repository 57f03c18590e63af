#include "report/Report.h"

#include <algorithm>

namespace ot {

bool StackNote::isSamePlace(const StackNote &Other) const {
  const Frame *Here = subject(), *There = Other.subject();
  return Here && There &&
         (Here->isSameCall(*There) || isSameStack(Frames, Other.Frames));
}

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

unsigned severityOf(Kind What) {
  static constexpr Kind WorstFirst[] = {Kind::HeapBufferOverflow,
                                        Kind::StackBufferOverflow,
                                        Kind::UseAfterFree,
                                        Kind::DoubleFree,
                                        Kind::InvalidFree,
                                        Kind::DoubleClose,
                                        Kind::DataLoss,
                                        Kind::StraySignal,
                                        Kind::Crash,
                                        Kind::WrongOutput,
                                        Kind::Hang,
                                        Kind::LockHeld,
                                        Kind::Terminate,
                                        Kind::Assertion,
                                        Kind::MismatchedFree,
                                        Kind::DescriptorLeak,
                                        Kind::FileLeak,
                                        Kind::Leak};
  static_assert(std::size(WorstFirst) == std::size(__ot::KindNames));
  return std::find(std::begin(WorstFirst), std::end(WorstFirst), What) -
         WorstFirst;
}

static void visitFrames(std::vector<Finding> &List,
                        const std::function<void(Frame &)> &Visit) {
  auto VisitAll = [&](Stack &Frames) {
    std::for_each(Frames.begin(), Frames.end(), Visit);
  };
  for (Finding &Found : List) {
    VisitAll(Found.Fault.Frames);
    VisitAll(Found.Start);
    for (FailedCall &Each : Found.Injected)
      VisitAll(Each.Frames);
    for (StackNote &Each : Found.Related)
      VisitAll(Each.Frames);
    for (PathStep &Each : Found.ErrorPath)
      Visit(Each.Where);
    visitFrames(Found.Symptoms, Visit);
  }
}

void visitFrames(Report &Whole, const std::function<void(Frame &)> &Visit) {
  for (auto *List : {&Whole.Findings, &Whole.Known, &Whole.Suppressed,
                     &Whole.OfTests, &Whole.Reachable})
    visitFrames(*List, Visit);
  std::for_each(Whole.Unreached.begin(), Whole.Unreached.end(), Visit);
  for (ReachedSite &Each : Whole.Reached)
    Visit(Each.Where);
}

uint64_t Report::elsewhere() const {
  return Shards.Points - std::min(Shards.Points, chosenOfCleanRun());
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
