#include "judge/Resources.h"

#include "judge/StackSearch.h"
#include "overthrow/calls.h"
#include "support/Text.h"

#include <algorithm>

namespace ot {

using protocol::Resource;
using Held = Recorded<protocol::HeldFacts>;

const char *nounFor(Resource Kind) {
  static constexpr const char *Nouns[] = {
      "mutex",     "read-write lock", "spin lock", "semaphore", "lock",
      "file lock", "descriptor",      "FILE",      "FILE",      "DIR",
      "thread"};
  auto Index = static_cast<size_t>(Kind);
  return Index < std::size(Nouns) ? Nouns[Index] : "resource";
}

static bool isOwed(const Held &Each, const Leftovers &Usual) {
  // A semaphore may be a signal, and a thread may have been born detached.
  bool NeedsProof =
      Each.Kind == Resource::Semaphore || Each.Kind == Resource::Thread;
  return Each.State == protocol::Holding::Kept &&
         !Usual.Held.count(Each.Context) &&
         (!NeedsProof || Usual.Released.count(Each.Context));
}

static bool isMeantToStay(Evidence &Case, const Held &Each,
                          const Origin &From) {
  const ProcessLog &Process = Case.Process;
  // What is open at the end of a test may be meant for the next.
  if (isStillRunning(Case, From.Owner) ||
      (Process.Exit && Process.Exit->How == protocol::ExitKind::TestEnded &&
       !Process.Test &&
       !isInSameTestCall(From.Acquisition, Case.failedCalls()[0].Frames)))
    return true;
  // One that a function leaves taken as it returns may count a queue's places.
  if (Each.Kind == Resource::Semaphore && !From.Owner.empty()) {
    bool IsWrapper = From.Owner.size() > 1 &&
                     contains(lowercase(From.Owner[0].Function), "lock");
    return firstShared({From.Owner[IsWrapper]},
                       Case.failedCalls()[From.Failure].Frames)
        .empty();
  }
  // Leaving main is a way to end threads.
  return Each.Kind == Resource::Thread &&
         (From.ErrorPathStart.empty() ||
          From.ErrorPathStart[0].Function == "main");
}

static Fault describe(Evidence &Case, const Held &Each, const Origin &From) {
  bool IsLock = isLock(Each.Kind), IsThread = Each.Kind == Resource::Thread;
  Fault Bug = leftBehind(Case, From,
                         IsLock     ? Kind::LockHeld
                         : IsThread ? Kind::Leak
                                    : Kind::DescriptorLeak);
  const char *Noun = nounFor(Each.Kind);
  Bug.Summary = IsLock ? fmt::format("a {} is still locked at the end", Noun)
                : IsThread ? "a thread is neither joined nor detached"
                           : fmt::format("a {} from {} is left open", Noun,
                                         __ot::callName(Each.Call));
  Bug.Where.Before = fmt::format("the {} {} in", Noun,
                                 IsLock     ? "locked"
                                 : IsThread ? "started"
                                            : "opened");
  Bug.Where.After = IsLock     ? "is never unlocked"
                    : IsThread ? "is never joined"
                               : "is never closed";
  Bug.IsTests =
      IsThread && Case.SparesTests &&
      !isInSameTestCall(From.Acquisition, Case.failedCalls()[0].Frames);
  return Bug;
}

std::vector<Fault> judgeHeld(Evidence &Case, const Leftovers &Usual) {
  std::vector<Fault> Faults;
  // The close that is missing would have released the file's lock too.
  std::set<uint64_t> Leaked;
  for (const Held &Each : Case.Process.Held) {
    if (!isOwed(Each, Usual) || Leaked.count(Each.Descriptor))
      continue;
    Origin From = originOf(Case, Each.Where);
    if (isLock(Each.Kind))
      From.Owner = callerBehindWrappers(From.Acquisition);
    if (isMeantToStay(Case, Each, From))
      continue;
    Faults.push_back(describe(Case, Each, From));
    if (Each.Descriptor)
      Leaked.insert(Each.Descriptor);
  }
  return Faults;
}

} // namespace ot
