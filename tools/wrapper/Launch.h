// The form in which overthrow_instrument() has CMake call a wrapper:
//   --ot-launch [--ot-FLAG...] [LAUNCHER...] --ot-compiler CLANG [ARGUMENT...]
#ifndef OVERTHROW_TOOLS_WRAPPER_LAUNCH_H
#define OVERTHROW_TOOLS_WRAPPER_LAUNCH_H

#include "toolchain/Flags.h"

namespace ot {

struct Launch {
  /// The project's own launcher, if any, and then its clang. Empty for an
  /// ordinary call of a wrapper.
  Arguments Compiler;
  Arguments Rest;
};

/// Throws std::runtime_error if --ot-launch comes without a compiler.
Launch parseLaunch(const Arguments &Args);

} // namespace ot

#endif
