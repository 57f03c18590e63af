#include "judge/ErrorPath.h"

#include "overthrow/steps.h"

#include <algorithm>

namespace ot {

using protocol::Step;

static bool isNegative(const RecordedStep &Event) {
  return Event.What == Step::Signed && static_cast<int64_t>(Event.Value) < 0;
}

static bool looksLikeError(const RecordedStep &Event) {
  return isNegative(Event) || Event.What == Step::Exception ||
         Event.What == Step::Longjmp ||
         (Event.What == Step::Bool && !Event.Value) ||
         (Event.What == Step::Pointer && protocol::isErrorPointer(Event.Value));
}

/// In C, zero means false as often as success, so it counts only in main or
/// after a negative result.
static bool looksLikeSuccess(const RecordedStep &Event, bool AfterNegative) {
  if (Event.What == Step::Signed && !Event.Value)
    return AfterNegative || parseSite(Event.Where.Text).Function == "main";
  // A pointer does not count: it may point to an error message.
  return Event.What == Step::Bool && Event.Value;
}

/// The return straight after the last sign of the error, if it claims success.
static const RecordedStep *
findDrop(const std::vector<const RecordedStep *> &Steps) {
  auto After = std::find_if(Steps.rbegin(), Steps.rend(), [](const auto *Each) {
                 return looksLikeError(*Each);
               }).base();
  if (After == Steps.end() || Steps.back()->What == Step::Cut)
    return nullptr;
  bool AfterNegative = After != Steps.begin() && isNegative(*After[-1]);
  return looksLikeSuccess(**After, AfterNegative) ? *After : nullptr;
}

static std::vector<const RecordedStep *> stepsTo(const ProcessLog &Process,
                                                 const Fault &Bug) {
  std::vector<const RecordedStep *> Steps;
  const RecordedStep *Failure = nullptr;
  for (const RecordedStep &Each : Process.Steps) {
    if (Each.Incidents > Bug.EarlierIncidents)
      break;
    if (Each.What == Step::Failure) {
      if (!Failure && Each.Injections == Bug.Failure + 1)
        Failure = &Each;
    } else if (Failure && Each.Thread == Failure->Thread &&
               Each.EarlierFailures <= Failure->EarlierFailures) {
      Steps.push_back(&Each);
    }
  }
  return Steps;
}

static PathStep describe(const RecordedStep &Event) {
  PathStep Result;
  Result.How = Event.What == Step::Exception ? StepKind::Exception
               : Event.What == Step::Longjmp ? StepKind::Longjmp
               : Event.What == Step::Cut     ? StepKind::Cut
                                             : StepKind::Return;
  Result.Where = parseSite(Event.Where.Text);
  Result.Value = Event.What == Step::Pointer && !looksLikeError(Event)
                     ? "non-null"
                     : protocol::ValueText(Event.What, Event.Value).Text;
  return Result;
}

std::vector<PathStep> errorPathOf(Evidence &Case, const Fault &Bug) {
  constexpr size_t MaxSteps = 200;
  std::vector<PathStep> Path;
  std::vector<const RecordedStep *> Steps = stepsTo(Case.Process, Bug);
  if (Steps.empty())
    return Path;
  const RecordedStep *Drop = findDrop(Steps);
  for (const RecordedStep *Each : Steps) {
    PathStep Next = describe(*Each);
    Next.DropsError = Each == Drop;
    if (PathStep *Last = Path.empty() ? nullptr : &Path.back();
        Last && !Last->DropsError && Last->How == Next.How &&
        Last->Value == Next.Value && Last->Where.isSameCall(Next.Where)) {
      ++Last->Times;
      continue;
    }
    if (Path.size() == MaxSteps) {
      Path.push_back({StepKind::Cut, Next.Where});
      break;
    }
    Path.push_back(std::move(Next));
  }
  return Path;
}

} // namespace ot
