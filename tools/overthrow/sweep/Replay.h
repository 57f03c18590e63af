#ifndef OT_SWEEP_REPLAY_H
#define OT_SWEEP_REPLAY_H

#include "trial/Log.h"

namespace ot {

/// How a shell starts this tool: by its name where that finds it.
std::string ownCommand();

/// The shell command that repeats a run of a sweep.
std::string replayCommand(const protocol::Orders &Given,
                          const std::vector<std::string> &Command);

} // namespace ot

#endif
