// Runs the user's command under a RunConfig, and gathers what is known of the
// run.
#ifndef OT_TRIAL_RUNNER_H
#define OT_TRIAL_RUNNER_H

#include "sandbox/Sandbox.h"
#include "supervisor/NotifyPipe.h"
#include "supervisor/Supervisor.h"
#include "support/Environment.h"
#include "trial/Channel.h"
#include "trial/Emulator.h"
#include "trial/Forking.h"
#include "trial/PlanServer.h"

namespace ot {

struct Observation : JobResult {
  protocol::RunConfig Config{};
  Log Facts;
  Effects Outside = {};
  /// What the user's judge said, if it rejected the run.
  std::optional<std::string> Objection = {};
};

/// For one thread at a time. Make runners while there are no other threads.
class Runner {
public:
  Runner(std::vector<std::string> Command, Environment Variables,
         Governor &Limits, std::optional<SandboxConfig> Enclosed = {});
  Runner(const Runner &) = delete;
  Runner &operator=(const Runner &) = delete;
  ~Runner();

  /// Fills in the job's command and variables.
  Observation run(const protocol::RunConfig &Config, Job Work);
  /// With helpers, which must be idle, it is a shared pass, and each of them
  /// serves one of the queue's handlers. Returns why it was stopped, if it was.
  Stop runForking(protocol::RunConfig Config, Job Work, ForkQueue &Queue,
                  const std::vector<Runner *> &Helpers);
  /// In a suite, each process waits at its start until `OnLaunch` has had the
  /// channel release it.
  Observation runPausing(
      Job Work,
      const std::function<void(Channel &, const ResultSoFar &)> &OnLaunch);
  /// Runs the user's judge, with the run's output as its input.
  void consultJudge(const std::string &Judge, Observation &Run);

  /// What the runs have done to files stays until this undoes or keeps it.
  void finishFiles(bool Keeps);
  Sandbox *sandbox() { return Guard.get(); }
  Reaper &reaper() { return Processes.reaper(); }

  /// As in protocol::TestFiles.
  std::vector<uint32_t> TestFiles;
  /// As in protocol::KnownContexts. Either may be null.
  const std::vector<uint64_t> *KnownContexts = nullptr;
  std::shared_ptr<PlanServer> Rules;

private:
  friend class SharedPass;

  Stop receiveCopies(const protocol::RunConfig &Config, Job Work,
                     const ForkQueue &Queue);
  /// The name by which a command can open the channel.
  std::string channelPath() const;
  /// Empties the pipe for notifications, and returns its name likewise.
  std::string readyNotifier();
  void listen(Job &Work);
  void prepare(const protocol::RunConfig &Config, Job &Work);
  std::vector<ProcessId> instrumentedProcesses();

  /// Null unless the command starts one.
  std::unique_ptr<Emulator> Host;
  Channel Shared;
  NotifyPipe Notifier;
  std::unique_ptr<Sandbox> Guard;
  Supervisor Processes;
  Launch Command;
};

} // namespace ot

#endif
