#ifndef OT_SWEEP_REPLAY_H
#define OT_SWEEP_REPLAY_H

#include "records/Log.h"
#include "sweep/Options.h"

namespace ot {

/// How a shell starts this tool: by its name where that finds it.
std::string ownCommand();

/// The options and the command as they would be typed, after a space.
std::string trialArguments(const TrialOptions &Options);

/// The shell command that repeats a run of a sweep.
std::string replayCommand(const protocol::Orders &Given,
                          const TrialOptions &Options);

} // namespace ot

#endif
