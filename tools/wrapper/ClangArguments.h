#ifndef OVERTHROW_TOOLS_WRAPPER_CLANGARGUMENTS_H
#define OVERTHROW_TOOLS_WRAPPER_CLANGARGUMENTS_H

#include "wrapper/Command.h"

namespace ot {

/// The user's arguments with Overthrow's around them. Throws
/// std::runtime_error if a file that they need is missing.
Arguments clangArguments(const Command &Parsed);

} // namespace ot

#endif
