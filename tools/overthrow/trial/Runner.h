// Runs the user's command under orders, and gathers what is known of the run.
#ifndef OT_TRIAL_RUNNER_H
#define OT_TRIAL_RUNNER_H

#include "supervisor/Supervisor.h"
#include "support/Environment.h"
#include "trial/Channel.h"

namespace ot {

struct Observation : JobResult {
  protocol::Orders Given{};
  Log Facts;
};

/// For one thread at a time. Make runners while there are no other threads.
class Runner {
public:
  Runner(std::vector<std::string> Command, Environment Variables);

  /// With its output captured.
  Observation run(const protocol::Orders &Given, int Input, Patience Limits);
  /// With the user's own input and output.
  Observation runInForeground(const protocol::Orders &Given, Patience Limits);

private:
  Observation observe(const protocol::Orders &Given, Job Work);

  Supervisor Processes;
  Channel Shared;
  Launch Command;
};

/// This process's variables, less those that would disturb a sweep or a replay.
Environment trialEnvironment();

} // namespace ot

#endif
