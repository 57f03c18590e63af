#include "judge/Hangs.h"

#include "judge/Loops.h"
#include "judge/Resources.h"
#include "judge/StackSearch.h"

namespace ot {

/// One stack for each place. Those that spin come first, and before them all
/// those of the process with the failure.
static std::vector<Stack> stuckStacks(Evidence &Case, Stack &Loop) {
  std::map<std::tuple<bool, bool, std::string>, Stack> ByPlace;
  for (const ProcessLog &Process : Case.Run.Facts.Processes) {
    std::map<uint64_t, std::vector<RawPlace>> Threads;
    for (const auto &Answer : Process.Stuck)
      Threads[Answer.Thread].push_back(Answer.Where);
    for (const auto &[Thread, Samples] : Threads) {
      Stack Spin = findLoop(Samples, Case.Names);
      Stack Frames = Spin.empty() ? Case.Names.resolve(Samples[0]) : Spin;
      if (const Frame *At = firstUsersFrame(Frames))
        ByPlace.try_emplace(
            {&Process != &Case.Process, Spin.empty(), At->location()}, Frames);
    }
  }
  if (!ByPlace.empty() && !std::get<1>(ByPlace.begin()->first))
    Loop = ByPlace.begin()->second;
  std::vector<Stack> Stacks;
  Stacks.reserve(ByPlace.size());
  for (auto &[Place, Frames] : ByPlace)
    Stacks.push_back(std::move(Frames));
  return Stacks;
}

static void findCause(Evidence &Case, const Leftovers &Usual,
                      const std::vector<Stack> &Stuck, const Stack &Loop,
                      Fault &Bug) {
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
    return Case.blame(Bug, Symptom::Hang, {Loop});
  const FailedCall &Last = Case.failedCalls().back();
  Bug.Summary = "the program tries again for ever while " +
                (Last.How == Manner::Allocation ? "memory is short"
                                                : Last.Call + " fails");
  // Only calls that take turns fill the list, and which was last is chance.
  if (!Loop.empty() && Case.failedCalls().size() >= protocol::MaxInjections)
    return Case.blame(Bug, Symptom::Hang, {Loop});
  Case.blame(Bug, Symptom::EndlessRetry, Stuck);
}

Fault judgeHang(Evidence &Case, const Leftovers &Usual) {
  Fault Bug;
  Bug.What = Kind::Hang;
  Bug.Summary = Case.Run.Stopped == Stop::Spinning
                    ? "the program runs on for ever"
                    : "the program waits for ever";
  Bug.Message = "it was stopped; if it is only slow, --timeout gives it longer";
  Stack Loop;
  std::vector<Stack> Stuck = stuckStacks(Case, Loop);
  findCause(Case, Usual, Stuck, Loop, Bug);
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
