#include "judge/Leaks.h"

#include "judge/Blame.h"
#include "overthrow/calls.h"
#include "overthrow/flows.h"
#include "support/Text.h"

#include <algorithm>

namespace ot {

using protocol::BlockFate;
using protocol::Departure;
using Blocks = Recorded<protocol::BlocksFacts>;

void Leftovers::add(const ProcessLog &Clean) {
  for (const Blocks &Each : Clean.Blocks) {
    if (Each.Fate != BlockFate::Reachable)
      Lost.insert(Each.Context);
    else
      ReachableBlocks[Each.Context] =
          std::max(ReachableBlocks[Each.Context], Each.Blocks);
  }
  for (const auto &Each : Clean.Held)
    Held.insert(Each.Context);
}

/// Whether exit was called before the function that holds something returned.
static bool isStillRunning(Evidence &Case, const Stack &Keeper) {
  const auto &Exit = Case.Process.Exit;
  return Exit && Exit->How != Departure::MainReturned &&
         Exit->How != Departure::TestEnded &&
         !firstShared(byCall(Keeper), Case.Names.resolve(Exit->Where)).empty();
}

namespace {

/// Ties something that is left behind to the failed call that is nearest to
/// where it was acquired.
struct Origin {
  Origin(Evidence &Case, const RawPlace &Where)
      : Made(Case.Names.resolve(Where)) {
    const std::vector<FailedCall> &Failed = Case.failedCalls();
    size_t Best = 0;
    for (size_t Index = 0; Index < Failed.size(); ++Index) {
      const Stack &Frames = Failed[Index].Frames;
      size_t Common =
          std::mismatch(
              Made.rbegin(), Made.rend(), Frames.rbegin(), Frames.rend(),
              [](const Frame &A, const Frame &B) { return A.isSameCall(B); })
              .first -
          Made.rbegin();
      if (Common > Best) {
        Best = Common;
        Blamed = Index;
      }
    }
    Stack Later = Failed.empty() ? Stack() : Failed[Blamed].Frames;
    Keeper = keeperOf(Made, Later);
    Loser = firstShared(Later, byCall(firstShared(Keeper, Later)));
    IsFailedCall =
        Loser.empty() || Loser[0].isSameCall(*firstUsersFrame(Later));
  }

  Fault fault(Kind What) const {
    Fault Found;
    Found.What = What;
    Found.Blamed = Blamed;
    Found.Cause = byCall(Keeper);
    Found.Dropper = byCall(Loser);
    if (!IsFailedCall)
      Found.Related.push_back({"on the error path from", Loser});
    Found.Where.Frames = Made;
    Found.Where.Focus = Made.size() - Keeper.size();
    return Found;
  }

  Stack Made, Keeper;
  /// Where the error path that let go of it starts.
  Stack Loser;
  bool IsFailedCall = true;
  size_t Blamed = 0;
};

struct Loss {
  Origin First;
  uint64_t Roots = 0, Blocks = 0, Bytes = 0;
  std::vector<Scene> Others = {};
};

} // namespace

static std::string sizeOf(uint64_t Bytes, uint64_t Count) {
  return fmt::format("{} in {}", counted(Bytes, "byte"),
                     counted(Count, "block"));
}

/// All that one function loses at once is one bug, named by the oldest block.
static std::vector<Loss> gatherLosses(Evidence &Case, const Leftovers &Usual) {
  std::multimap<uint64_t, const Blocks *> ByAge;
  for (const Blocks &Each : Case.Process.Blocks)
    if (Each.Fate == BlockFate::Lost && !Usual.Lost.count(Each.Context))
      ByAge.emplace(Each.FirstNumber, &Each);

  std::vector<Loss> Losses;
  for (const auto &[Age, Lost] : ByAge) {
    Origin From(Case, Lost->Where);
    // The optimizer drops a local pointer that is dead because a function below
    // calls exit, and the block is no more lost than at -O0.
    if (Case.Process.Exit &&
        Case.Process.Exit->How == Departure::ExitBelowMain &&
        isStillRunning(Case, From.Keeper))
      continue;
    if (From.Keeper.empty())
      From.Keeper.emplace_back();
    auto IsSameCall = [&](const Loss &Known) {
      return Known.First.Keeper[0].isSameCall(From.Keeper[0]);
    };
    auto Same =
        std::find_if(Losses.begin(), Losses.end(), [&](const Loss &Known) {
          return IsSameCall(Known) ||
                 (!From.Loser.empty() && !Known.First.Loser.empty() &&
                  From.Loser[0].isSameFunction(Known.First.Loser[0]));
        });
    if (Same == Losses.end())
      Same = Losses.insert(Same, {From});
    else if (!IsSameCall(*Same))
      Same->Others.push_back({"so is what was allocated in", From.Keeper});
    Same->Roots += Same->Others.empty() ? Lost->Roots : 0;
    Same->Blocks += Lost->Blocks;
    Same->Bytes += Lost->Bytes;
  }
  return Losses;
}

/// A block that goes straight into a call, as in `add(list, strdup(name))`, can
/// be freed only by the function that receives it, whoever its callers are.
static void blameReceiver(Evidence &Case, const Origin &From, Fault &Found) {
  if (From.IsFailedCall || !isDropped(From.Keeper[0]) ||
      !From.Loser[0].isSameFunction(From.Keeper[0]) ||
      From.Loser[0].Line != From.Keeper[0].Line ||
      From.Loser[0].Column >= From.Keeper[0].Column)
    return;
  const Stack &Failed = Case.failedCalls()[From.Blamed].Frames;
  Stack Receiver(Failed.end() - From.Loser.size() - 1, Failed.end());
  if (!Receiver[0].IsUsers || (Receiver[0].Flows & __ot::Returned &&
                               !(Receiver[0].Flows & __ot::Checked)))
    return;
  Found.Dropper = byCall(Receiver);
  Found.Cause = byFunction(Receiver);
  Found.Related.back() = {"after it was handed to", Receiver};
}

/// A function that ignores a failure loses whatever it had handed over,
/// wherever that came from. That holds unless the block was let go of further
/// in.
static void blameIgnoredResult(Evidence &Case, const Origin &From,
                               Fault &Found) {
  const std::vector<FailedCall> &Calls = Case.failedCalls();
  for (size_t Turn = 0; Turn < Calls.size(); ++Turn) {
    size_t Index = (From.Blamed + Turn) % Calls.size();
    const FailedCall &Failed = Calls[Index];
    Stack Dropper = dropperOf(Failed);
    if (Dropper.empty() || !isDropped(Dropper[0]) || throws(Failed) ||
        Dropper.size() == Failed.Frames.size() ||
        firstShared(Failed.Frames, From.Keeper).size() > Dropper.size() ||
        (Turn && firstShared(byCall(Dropper), From.Made).empty()))
      continue;
    Found.Blamed = Index;
    Found.Dropper = byCall(Dropper);
    Found.Cause = byFunction(Dropper);
    if (!From.IsFailedCall)
      Found.Related.pop_back();
    Found.Related.push_back({"the failure is ignored in", Dropper});
    return;
  }
}

std::vector<Fault> judgeLeaks(Evidence &Case, const Leftovers &Usual) {
  std::vector<Fault> Faults;
  for (Loss &Each : gatherLosses(Case, Usual)) {
    Fault &Found = Faults.emplace_back(Each.First.fault(Kind::Leak));
    Found.Summary = sizeOf(Each.Bytes, Each.Blocks);
    Found.Where.Before =
        Each.Roots == 1 ? "the block allocated in" : "the blocks allocated in";
    Found.Where.After = Each.Roots == 1 ? "is lost" : "are lost";
    Found.Related.insert(Found.Related.begin(), Each.Others.begin(),
                         Each.Others.end());
    blameReceiver(Case, Each.First, Found);
    blameIgnoredResult(Case, Each.First, Found);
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
    Fault &Found =
        Faults.emplace_back(Origin(Case, Each.Where).fault(Kind::Leak));
    Found.Summary = fmt::format("{}, where the clean run keeps {}",
                                sizeOf(Each.Bytes, Each.Blocks), Expected);
    Found.Where.Before = "what was allocated in";
    Found.Where.After = "is never freed";
  }
  return Faults;
}

std::vector<Fault> judgeHeld(Evidence &Case, const Leftovers &Usual) {
  using protocol::Resource;
  std::vector<Fault> Faults;
  for (const auto &Each : Case.Process.Held) {
    if (Usual.Held.count(Each.Context))
      continue;
    Origin From(Case, Each.Where);
    bool IsMutex = Each.Kind == Resource::Mutex;
    if (IsMutex)
      From.Keeper = callerBehindWrappers(From.Made);
    if (isStillRunning(Case, From.Keeper))
      continue;
    Fault &Found = Faults.emplace_back(
        From.fault(IsMutex ? Kind::LockHeld : Kind::DescriptorLeak));
    const char *Noun = IsMutex                             ? "mutex"
                       : Each.Kind == Resource::Descriptor ? "descriptor"
                       : Each.Kind == Resource::Folder     ? "DIR"
                                                           : "FILE";
    Found.Summary = IsMutex ? "a mutex is still locked at the end"
                            : fmt::format("a {} from {} is left open", Noun,
                                          __ot::callName(Each.Call));
    Found.Where.Before =
        fmt::format("the {} {} in", Noun, IsMutex ? "locked" : "opened");
    Found.Where.After = IsMutex ? "is never unlocked" : "is never closed";
  }
  return Faults;
}

} // namespace ot
