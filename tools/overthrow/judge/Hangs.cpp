#include "judge/Hangs.h"

#include "judge/Resources.h"
#include "judge/StackSearch.h"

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

static void findCause(Evidence &Case, const Leftovers &Usual,
                      const std::vector<Stack> &Stuck, Fault &Bug) {
  for (const auto &Lock : Case.Process.Held)
    if (Lock.State == protocol::Holding::Awaited &&
        (Lock.Kind != protocol::Resource::Semaphore ||
         Usual.Released.count(Lock.Context))) {
      Stack Locker = callerBehindWrappers(Case.Names.resolve(Lock.Where));
      const char *Noun = nounFor(Lock.Kind);
      Bug.Summary =
          fmt::format("a thread waits for a {} that is never unlocked", Noun);
      Bug.Message.clear();
      Bug.Related.push_back(
          {fmt::format("the {} was locked in", Noun), Locker});
      return Case.blame(Bug, Symptom::Deadlock, {Locker});
    }
  constexpr uint64_t ManyFailures = 20;
  if (!Case.Run.Config.Persistent || Case.Run.Facts.LaterCalls < ManyFailures)
    return Case.blame(Bug, Symptom::Hang);
  const FailedCall &Last = Case.failedCalls().back();
  Bug.Summary = "the program tries again for ever while " +
                (Last.How == Manner::Allocation ? "memory is short"
                                                : Last.Call + " fails");
  Case.blame(Bug, Symptom::EndlessRetry, Stuck);
}

Fault judgeHang(Evidence &Case, const Leftovers &Usual) {
  Fault Bug;
  Bug.What = Kind::Hang;
  Bug.Summary = Case.Run.Stopped == Stop::Spinning
                    ? "the program runs on for ever"
                    : "the program waits for ever";
  Bug.Message = "it was stopped; if it is only slow, --timeout gives it longer";
  std::vector<Stack> Stuck = stuckStacks(Case);
  findCause(Case, Usual, Stuck, Bug);
  if (Stuck.empty())
    Bug.Message += fmt::format(
        "{}no thread said where it is stuck; none can under qemu or on macOS",
        Bug.Message.empty() ? "" : "\n");
  for (Stack &Frames : Stuck)
    if (Bug.Where.Frames.empty())
      Bug.Where = {"a thread is stuck in", std::move(Frames)};
    else
      Bug.Related.push_back({"another is stuck in", std::move(Frames)});
  return Bug;
}

} // namespace ot
