// overthrow-cc and overthrow-c++.
#ifndef OVERTHROW_TOOLS_WRAPPER_WRAPPER_H
#define OVERTHROW_TOOLS_WRAPPER_WRAPPER_H

#include "wrapper/Command.h"

namespace ot {

/// Replaces this process with clang. Returns an exit status, having printed
/// the reason, only if that is impossible.
int runWrapper(Driver Mode, const Arguments &Args);

} // namespace ot

#endif
