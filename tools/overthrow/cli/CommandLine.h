#ifndef OT_CLI_COMMANDLINE_H
#define OT_CLI_COMMANDLINE_H

namespace ot {

/// Parses the arguments, and runs the subcommand. Returns the exit status.
int dispatch(int Count, char **Arguments);

} // namespace ot

#endif
