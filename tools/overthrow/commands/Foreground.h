// What `run` and `replay` share: one run with the user's own input and output.
#ifndef OT_COMMANDS_FOREGROUND_H
#define OT_COMMANDS_FOREGROUND_H

#include "judge/Judge.h"

namespace ot {

/// Prints the verdict to standard error, and gives it as a report.
Report announceVerdict(const Observation &Run, const Verdict &Decided,
                       const std::string &Replay);

/// The report's status, or the command's own where there is nothing to report.
int exitStatus(const Observation &Run, const Report &Result);

} // namespace ot

#endif
