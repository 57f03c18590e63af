#ifndef OVERTHROW_PASSES_HOSTVERSION_H
#define OVERTHROW_PASSES_HOSTVERSION_H

namespace overthrow {

/// Ends the process with a message if the LLVM that loaded the plugin has
/// another major version than the plugin was built for, as it would crash.
void exitUnlessHostMatches();

} // namespace overthrow

#endif
