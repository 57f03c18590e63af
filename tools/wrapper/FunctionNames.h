#ifndef OVERTHROW_TOOLS_WRAPPER_FUNCTIONNAMES_H
#define OVERTHROW_TOOLS_WRAPPER_FUNCTIONNAMES_H

#include "toolchain/Flags.h"

#include <string_view>

namespace ot {

/// The names in the value of the option. Throws std::runtime_error if one
/// is empty, or can be neither a symbol nor a qualified name.
Arguments parseFunctionNames(const std::string &Option, std::string_view List);

} // namespace ot

#endif
