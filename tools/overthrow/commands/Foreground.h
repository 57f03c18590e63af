// What `run` and `replay` share: one run with the user's own input and output.
#ifndef OT_COMMANDS_FOREGROUND_H
#define OT_COMMANDS_FOREGROUND_H

#include "judge/Judge.h"

namespace ot {

/// Prints the verdict to standard error, and gives it as a report.
Report announceVerdict(const Verdict &Decided,
                       const protocol::RunConfig &Config,
                       std::vector<std::string> Notes,
                       const std::string &Replay);

/// The report's status, or the command's own where there is nothing to report.
int exitStatus(int WaitStatus, const Report &Result);

} // namespace ot

#endif
