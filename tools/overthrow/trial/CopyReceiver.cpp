#include "trial/CopyReceiver.h"

#include "support/Status.h"
#include "trial/Probes.h"

#include <algorithm>

namespace ot {

using namespace protocol;

bool CopyReceiver::kill(ProcessId Only) {
  ProcessId Copy = Shared.header().Forking.CopyPid;
  return Copy > 0 && (!Only || Only == Copy) &&
         Processes.control(Reaper::Kill, Copy);
}

bool CopyReceiver::stop(Stop Reason) {
  ProcessId Copy = Shared.header().Forking.CopyPid;
  std::vector<ProcessId> All = Processes.processes();
  if (Reason == Stop::Spinning && std::count(All.begin(), All.end(), Copy) &&
      !std::exchange(HasSpun, true))
    probeThreads({Copy}, Reason, Shared);
  // A copy may end by itself while it is probed.
  return kill() || HasSpun;
}

RunConfig CopyReceiver::configOf(const ForkPoint &Entry) const {
  RunConfig Tried = Config;
  Tried.Kind = Mode::Trial;
  FailureSchedule &Chain = Tried.Schedule;
  const FailureSchedule &Sequel = Queue.Sequels[Entry.Sequel];
  Chain.Points[Chain.Length++] = Entry.Where;
  for (uint32_t I = 0; I < Sequel.Length; ++I)
    Chain.Points[Chain.Length++] = Sequel.Points[I];
  Tried.RunsOn = !Tried.Persistent && Entry.RunsOn;
  return Tried;
}

ForkReply CopyReceiver::receive(const JobResult &SoFar, Effects Outside) {
  const ForkExchange &Exchange = Shared.header().Forking;
  size_t Index = Exchange.Index;
  if (Index >= Queue.Points.size() || SoFar.Stopped != Stop::None)
    return ForkReply::StopForking;
  Observation Run{SoFar, configOf(Queue.Points[Index]), Shared.read(),
                  std::move(Outside)};
  Run.Seconds = SinceAnswer.seconds();
  Run.Ended.Status = Exchange.Status;
  for (const auto &[Stream, Bytes] : Run.Facts.Written)
    (Stream ? Run.Err : Run.Out).append(Bytes);
  // These come from the supervisor and from the confinement, not the program.
  std::string Signal = signalName(signalOf(Run.Ended.Status));
  bool Killed = Signal == "SIGKILL" || Signal == "SIGSYS";
  if (HasSpun && Signal == "SIGKILL") {
    Run.Stopped = Stop::Spinning;
    Killed = false;
  }
  return Handler.OnCopy(Index, Run,
                        Run.Outside.Refused != Refusal::None ? Obstacle::Writes
                        : Killed || Run.Facts.Damaged
                            ? Obstacle::Killed
                            : Exchange.Stopped.load());
}

void CopyReceiver::answer(ForkReply Reply) {
  HasSpun = false;
  Config.Persistent = Reply == ForkReply::Again || Queue.StartsPersistent;
  restartClock();
  Shared.answer(Reply, Config.Persistent);
}

} // namespace ot
