// What `run` and `replay` share: one run with the user's own input and output.
#ifndef OT_COMMANDS_FOREGROUND_H
#define OT_COMMANDS_FOREGROUND_H

#include "judge/Judge.h"

#include <string>
#include <vector>

namespace ot {

/// Prints the verdict to standard error, and gives it as a report.
Report announceVerdict(const Verdict &Judgement,

                       std::vector<std::string> Notes,
                       const std::string &Replay);

/// The report's status, or the command's own where there is nothing to report.
int exitStatus(int WaitStatus, const Report &Result);

/// The words that run a command under gdb or lldb until its failing call.
/// `Debugger` may have options after its name; empty is whichever is installed.
std::vector<std::string> underDebugger(const std::string &Debugger,
                                       const std::vector<std::string> &Command);

} // namespace ot

#endif
