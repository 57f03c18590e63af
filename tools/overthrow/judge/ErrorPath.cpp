#include "judge/ErrorPath.h"

#include "overthrow/steps.h"

#include <algorithm>

namespace ot {

using protocol::Step;

static bool isNegative(const RecordedStep &Taken) {
  return Taken.What == Step::Signed && static_cast<int64_t>(Taken.Value) < 0;
}

static bool looksLikeError(const RecordedStep &Taken) {
  return isNegative(Taken) || Taken.What == Step::Exception ||
         Taken.What == Step::Longjmp ||
         (Taken.What == Step::Bool && !Taken.Value) ||
         (Taken.What == Step::Pointer && protocol::isErrorPointer(Taken.Value));
}

/// In C, zero as often means false, so it takes a second sign.
static bool looksLikeSuccess(const RecordedStep &Taken, bool AfterNegative) {
  if (Taken.What == Step::Signed && !Taken.Value)
    return AfterNegative || parseSite(Taken.Where.Text).Function == "main";
  // A pointer may as well be to a message.
  return Taken.What == Step::Bool && Taken.Value;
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
                                                 const Fault &Found) {
  std::vector<const RecordedStep *> Steps;
  const RecordedStep *Failure = nullptr;
  for (const RecordedStep &Each : Process.Steps) {
    if (Each.Incidents > Found.EarlierIncidents)
      break;
    if (Each.What == Step::Failure) {
      if (!Failure && Each.Injections == Found.Blamed + 1)
        Failure = &Each;
    } else if (Failure && Each.Thread == Failure->Thread &&
               Each.EarlierFailures <= Failure->EarlierFailures) {
      Steps.push_back(&Each);
    }
  }
  return Steps;
}

static PathStep describe(const RecordedStep &Taken) {
  PathStep Told;
  Told.How = Taken.What == Step::Exception ? "exception"
             : Taken.What == Step::Longjmp ? "longjmp"
             : Taken.What == Step::Cut     ? "cut"
                                           : "return";
  Told.Where = parseSite(Taken.Where.Text);
  Told.Value = Taken.What == Step::Pointer && !looksLikeError(Taken)
                   ? "non-null"
                   : protocol::ValueText(Taken.What, Taken.Value).Text;
  return Told;
}

std::vector<PathStep> errorPathOf(Evidence &Case, const Fault &Found) {
  constexpr size_t MaxSteps = 200;
  std::vector<PathStep> Path;
  std::vector<const RecordedStep *> Steps = stepsTo(Case.Process, Found);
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
      Path.push_back({"cut", Next.Where});
      break;
    }
    Path.push_back(std::move(Next));
  }
  return Path;
}

} // namespace ot
