#ifndef OT_COMMANDS_DEBUGGER_H
#define OT_COMMANDS_DEBUGGER_H

#include <string>
#include <vector>

namespace ot {

/// The words that run a command under gdb or lldb until its failing call.
/// `Debugger` may have options after its name; empty is whichever is installed.
std::vector<std::string> underDebugger(const std::string &Debugger,
                                       const std::vector<std::string> &Command);

} // namespace ot

#endif
