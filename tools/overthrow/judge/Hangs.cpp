#include "judge/Hangs.h"

#include "judge/Blame.h"
#include "overthrow/flows.h"

#include <algorithm>

namespace ot {

/// One stack for each place, those of the process with the failure first.
static std::vector<Stack> stuckStacks(Evidence &Case) {
  std::map<std::pair<bool, std::string>, Stack> ByPlace;
  for (const ProcessLog &Process : Case.Run.Facts.Processes)
    for (const auto &Thread : Process.Stuck) {
      Stack Frames = Case.Names.resolve(Thread.Where);
      if (const Frame *At = firstUsersFrame(Frames))
        ByPlace.try_emplace({&Process != &Case.Process, At->location()},
                            Frames);
    }
  std::vector<Stack> Stacks;
  Stacks.reserve(ByPlace.size());
  for (auto &[Place, Frames] : ByPlace)
    Stacks.push_back(std::move(Frames));
  return Stacks;
}

/// Where a spinning thread happens to be says little, so the cause is a place
/// that every sample would agree on.
static void findCause(Evidence &Case, const std::vector<Stack> &Stuck,
                      Fault &Found) {
  for (const auto &Mutex : Case.Process.Held)
    if (Mutex.Kind == protocol::Resource::Mutex && Mutex.Contended) {
      Stack Locker = callerBehindWrappers(Case.Names.resolve(Mutex.Where));
      Found.Summary = "a thread waits for a mutex that is never unlocked";
      Found.Message.clear();
      Found.Cause = byCall(Locker);
      Found.Related.push_back({"the mutex was locked in", Locker});
      return;
    }
  if (!Case.wasInjected())
    return;
  const FailedCall &Failed = Case.failedCalls()[Found.Blamed];
  Found.Cause = byCall(dropperOf(Failed));
  constexpr uint64_t ManyFailures = 20;
  if (!Case.Run.Config.Persistent || Case.Run.Facts.LaterCalls < ManyFailures)
    return;
  Found.Summary = fmt::format("the program tries again for ever while {}",
                              Failed.Manner.empty() ? "memory is short"
                                                    : Failed.Call + " fails");
  Found.Cause = byCall(keeperOf(Failed.Frames));
  // The loop is at the first check; below it there are only wrappers.
  for (const Frame &Each : Failed.Frames)
    if (Each.IsUsers && (Each.Flows & __ot::Checked) &&
        std::any_of(Stuck.begin(), Stuck.end(), [&](const Stack &Frames) {
          return !firstShared({Each}, Frames).empty();
        })) {
      Found.Cause = {Each};
      return;
    }
}

Fault judgeHang(Evidence &Case) {
  Fault Found = Case.faultAt({});
  Found.What = Kind::Hang;
  Found.Summary = Case.Run.Stopped == Stop::Spinning
                      ? "the program runs on for ever"
                      : "the program waits for ever";
  Found.Message =
      "it was stopped; if it is only slow, --timeout gives it longer";
  std::vector<Stack> Stuck = stuckStacks(Case);
  findCause(Case, Stuck, Found);
  if (Stuck.empty())
    Found.Message += fmt::format(
        "{}no thread said where it is stuck; none can under qemu or on macOS",
        Found.Message.empty() ? "" : "\n");
  for (Stack &Frames : Stuck)
    if (Found.Where.Frames.empty())
      Found.Where = {"a thread is stuck in", std::move(Frames)};
    else
      Found.Related.push_back({"another is stuck in", std::move(Frames)});
  return Found;
}

} // namespace ot
