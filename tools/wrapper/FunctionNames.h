#ifndef OVERTHROW_TOOLS_WRAPPER_FUNCTIONNAMES_H
#define OVERTHROW_TOOLS_WRAPPER_FUNCTIONNAMES_H

#include "toolchain/Flags.h"

#include <string_view>

namespace ot {

/// The names in the value of --ot-intercept. Throws std::runtime_error if one
/// is empty, or can be neither a symbol nor a qualified name.
Arguments parseFunctionNames(std::string_view List);

} // namespace ot

#endif
