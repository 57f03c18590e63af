#ifndef OT_SWEEP_REPLAY_H
#define OT_SWEEP_REPLAY_H

#include "records/Log.h"
#include "sweep/Options.h"

namespace ot {

/// How a shell starts this tool: by its name where that finds it.
std::string ownCommand();

/// An option and its value as they would be typed, after a space.
std::string typedOption(const char *Flag, const std::string &Value);

/// The options and the command as they would be typed, after a space.
std::string trialArguments(const TrialOptions &Options);

/// The shell command that repeats a run of a sweep.
std::string replayCommand(const protocol::RunConfig &Config,
                          const TrialOptions &Options);

} // namespace ot

#endif
