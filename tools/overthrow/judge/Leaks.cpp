#include "judge/Leaks.h"

#include "judge/Responsibility.h"
#include "judge/StackSearch.h"
#include "overthrow/calls.h"
#include "overthrow/flows.h"
#include "support/Text.h"

#include <algorithm>

namespace ot {

using protocol::BlockFate;
using protocol::ExitKind;
using Blocks = Recorded<protocol::BlocksFacts>;

namespace {

struct Loss {
  Origin First;
  bool IsTests;
  uint64_t Roots = 0, Blocks = 0, Bytes = 0;
  std::vector<StackNote> Others = {};
  /// How many blocks the clean run loses from the same context.
  uint64_t UsualBlocks = 0;
  uint64_t Context = 0;
  bool HasLaterOwner = false;
};

} // namespace

static std::string sizeOf(uint64_t Bytes, uint64_t Count) {
  return fmt::format("{} in {}", counted(Bytes, "byte"),
                     counted(Count, "block"));
}

/// Whether a test was given the block, or made it.
static bool wasTests(const Origin &From) {
  Stack Call = testsCall(From.Acquisition), Owner = ownerOf(From.Acquisition);
  return !Owner.empty() &&
         (Owner[0].IsTest ||
          (!Call.empty() && (Owner[0].Flows & __ot::Returned) &&
           (Call[0].Flows & __ot::GivesPointer)));
}

/// A constructor that fails leaves nothing for its caller to release, though
/// the object on the test's stack may still point to what it had got.
static bool isOfFailedObject(Evidence &Case, const Origin &From) {
  Handover How = handoverOf(Case);
  // In a loop, the block may be an earlier object's.
  return Case.Run.Config.Schedule.first().Occurrence == 1 && !wasTests(From) &&
         (How == Handover::Exception ||
          (How == Handover::Other &&
           failsInSetUp(Case.failedCalls()[0].Frames)));
}

/// Empty for a block that was not lost after all.
static std::optional<bool> isTestsLoss(Evidence &Case, const Blocks &Lost,
                                       const Origin &From) {
  if (!Case.SparesTests || !Case.wasInjected())
    return Case.SparesTests;
  const Stack &Failure = Case.failedCalls()[0].Frames;
  Stack Call = testsCall(Failure);
  if (Call.empty())
    return !testsCall(From.Acquisition).empty() && wasTests(From);
  bool IsCallsOwn = isInSameTestCall(From.Acquisition, Failure);
  if (!Case.Process.Return)
    return !IsCallsOwn || !Case.Process.Exit || Case.Process.Exit->Status;
  if (Lost.Fate != BlockFate::LostAtReturn)
    return !IsCallsOwn || !(Lost.WasLibrarys || isOfFailedObject(Case, From));
  if (Lost.WasResult && !Case.Process.Return->Threw &&
      (Call[0].Flows & (__ot::GivesPointer | __ot::GivesWideValue)))
    return std::nullopt;
  // An argument that the call refused is still the caller's.
  return !IsCallsOwn && wasTests(From) &&
         handoverOf(Case) != Handover::Concealed;
}

/// `p = realloc(p, n)` loses the block there and then, whichever call made it.
static bool mayBeOverwritten(const FailedCall &Failed, const Origin &From) {
  const Frame *At = firstUsersFrame(Failed.Frames);
  Stack Keeper = ownerOf(Failed.Frames);
  return startsWith(Failed.Call, "realloc") ||
         (At && !From.Owner.empty() && Keeper[0].isSameFunction(From.Owner[0]));
}

static uint64_t usuallyLost(const Leftovers &Usual, const Blocks &Lost) {
  auto Known = Usual.LostBlocks.find(Lost.Context);
  return Known == Usual.LostBlocks.end() ? 0 : Known->second;
}

static bool isFromBefore(const Blocks &Lost,
                         const protocol::InjectionFacts &Failure) {
  // A library's block takes no number of its own, and nor does a failed call
  // that is no allocation.
  return Lost.FirstNumber < Failure.Number ||
         (Lost.FirstNumber == Failure.Number && Lost.Where.Text.empty() &&
          Failure.Call >= __ot::FirstOther);
}

static bool hasLaterOwner(Evidence &Case, const Blocks &Lost,
                          const Origin &From) {
  return Case.wasInjected() &&
         !isFromBefore(Lost, Case.Failures.Injections.back()) &&
         stillUnderWay(From.Owner, Case.failedCalls().back().Frames).size() <
             From.Owner.size();
}

/// The blocks that one function loses in one trial are one bug, which is named
/// after the oldest.
static std::vector<Loss> gatherLosses(Evidence &Case, const Leftovers &Usual) {
  std::map<std::pair<uint64_t, BlockFate>, uint64_t> Roots;
  for (const Blocks &Each : Case.Process.Blocks)
    Roots[{Each.Context, Each.Fate}] += Each.Roots;
  std::multimap<std::pair<bool, uint64_t>, const Blocks *> ByAge;
  for (const Blocks &Each : Case.Process.Blocks)
    if ((Each.Fate == BlockFate::Lost ||
         Each.Fate == BlockFate::LostAtReturn) &&
        Roots[{Each.Context, Each.Fate}] > usuallyLost(Usual, Each) &&
        (Case.wasInjected() || !usuallyLost(Usual, Each)))
      ByAge.emplace(std::pair(Each.Fate == BlockFate::Lost, Each.FirstNumber),
                    &Each);

  std::vector<Loss> Losses;
  std::set<uint64_t> LostAtReturn;
  for (const auto &[Age, Lost] : ByAge) {
    Origin From = originOf(Case, Lost->Where);
    std::optional<bool> IsTests = isTestsLoss(Case, *Lost, From);
    if (!IsTests ||
        (Lost->Fate == BlockFate::Lost && LostAtReturn.count(Lost->Context)))
      continue;
    // A function that is still running at exit has not lost its block, though
    // the optimizer may have dropped its last pointer.
    if (Lost->Fate == BlockFate::LostAtReturn)
      LostAtReturn.insert(Lost->Context);
    else if (Case.Process.Exit &&
             Case.Process.Exit->How == ExitKind::ExitBelowMain &&
             isStillRunning(Case, From.Owner))
      continue;
    if (Stack Call = testsCall(From.Acquisition); *IsTests && !Call.empty())
      From.Owner = Call;
    if (Case.wasInjected() &&
        isFromBefore(*Lost, Case.Failures.Injections[From.Failure]) &&
        (ByAge.size() > 1 ||
         !mayBeOverwritten(Case.failedCalls()[From.Failure], From)))
      From.moveToSharedCall(Case.failedCalls());
    if (From.Owner.empty())
      From.Owner.emplace_back();
    auto IsSameCall = [&](const Loss &Known) {
      return Known.First.Owner[0].isSameCall(From.Owner[0]);
    };
    auto Same =
        std::find_if(Losses.begin(), Losses.end(), [&](const Loss &Known) {
          return Known.IsTests == *IsTests &&
                 (IsSameCall(Known) || (!From.ErrorPathStart.empty() &&
                                        !Known.First.ErrorPathStart.empty() &&
                                        From.ErrorPathStart[0].isSameFunction(
                                            Known.First.ErrorPathStart[0])));
        });
    if (Same == Losses.end()) {
      Same = Losses.insert(Same, {From, *IsTests});
      Same->Context = Lost->Context;
      Same->UsualBlocks = usuallyLost(Usual, *Lost);
      Same->HasLaterOwner = hasLaterOwner(Case, *Lost, From);
    } else if (!IsSameCall(*Same)) {
      Same->Others.push_back({"so is what was allocated in", From.Owner});
    }
    Same->Roots += Same->Others.empty() ? Lost->Roots : 0;
    Same->Blocks += Lost->Blocks;
    Same->Bytes += Lost->Bytes;
  }
  return Losses;
}

std::vector<Fault> judgeLeaks(Evidence &Case, const Leftovers &Usual) {
  std::vector<Fault> Faults;
  for (Loss &Each : gatherLosses(Case, Usual)) {
    Fault &Bug = Faults.emplace_back(leftBehind(
        Case, Each.First, Kind::Leak, Symptom::LostBlock, Each.Context));
    Bug.IsTests = Each.IsTests && !Bug.IsKeptByLibrary;
    Bug.HasLaterOwner = Each.HasLaterOwner;
    Bug.Summary = sizeOf(Each.Bytes, Each.Blocks);
    // It is another bug than the clean run's, and so needs another id.
    if (Each.UsualBlocks) {
      Bug.Summary +=
          fmt::format(", where the clean run loses {}", Each.UsualBlocks);
      Stack Start = byCall(Each.First.ErrorPathStart.empty()
                               ? Case.failedCalls()[Bug.Failure].Frames
                               : Each.First.ErrorPathStart);
      Bug.Cause.insert(Bug.Cause.end(), Start.begin(), Start.end());
    }
    Bug.Where.Before =
        Each.Roots == 1 ? "the block allocated in" : "the blocks allocated in";
    Bug.Where.After = Each.Roots == 1 ? "is lost" : "are lost";
    Bug.Related.insert(Bug.Related.begin(), Each.Others.begin(),
                       Each.Others.end());
  }
  return Faults;
}

std::vector<Fault> judgeReachable(Evidence &Case, const Leftovers &Usual) {
  std::vector<Fault> Faults;
  for (const Blocks &Each : Case.Process.Blocks) {
    auto Clean = Usual.ReachableBlocks.find(Each.Context);
    uint64_t Expected =
        Clean == Usual.ReachableBlocks.end() ? 0 : Clean->second;
    if (Each.Fate != BlockFate::Reachable || Each.Blocks <= Expected)
      continue;
    Fault &Bug = Faults.emplace_back(
        leftBehind(Case, originOf(Case, Each.Where), Kind::Leak));
    Bug.Summary = fmt::format("{}, where the clean run keeps {}",
                              sizeOf(Each.Bytes, Each.Blocks), Expected);
    Bug.Where.Before = "what was allocated in";
    Bug.Where.After = "is never freed";
  }
  return Faults;
}

} // namespace ot
