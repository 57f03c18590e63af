// Runs the user's command under a RunConfig, and gathers what is known of the
// run.
#ifndef OT_TRIAL_RUNNER_H
#define OT_TRIAL_RUNNER_H

#include "supervisor/Supervisor.h"
#include "support/Environment.h"
#include "trial/Channel.h"
#include "trial/Forking.h"

namespace ot {

struct Plan;
class Symbols;

struct Observation : JobResult {
  protocol::RunConfig Config{};
  Log Facts;
  /// The files that the user named, where they exist.
  std::map<std::string, std::optional<Output>> Files = {};
  /// What the user's judge said, if it rejected the run.
  std::optional<std::string> Objection = {};
};

/// For one thread at a time. Make runners while there are no other threads.
class Runner {
public:
  Runner(std::vector<std::string> Command, Environment Variables,
         Governor &Limits);

  /// Fills in the job's command and variables.
  Observation run(const protocol::RunConfig &Config, Job Work);
  Observation runPlanned(Job Work, const Plan &Rules, Symbols &Names);
  Observation runForking(protocol::RunConfig Config, Job Work,
                         ForkQueue &Queue);
  /// Runs the user's judge, with the run's output as its input.
  void consultJudge(const std::string &Judge, Observation &Run);

private:
  void prepare(const protocol::RunConfig &Config, Job &Work);
  void probeThreads(const std::vector<pid_t> &Descendants);

  Supervisor Processes;
  Channel Shared;
  Launch Command;
};

} // namespace ot

#endif
