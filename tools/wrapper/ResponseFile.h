// Response files (@FILE), read as clang reads them on Unix. Linking LLVM for
// its reader would add the loading of libLLVM to every compilation.
#ifndef OVERTHROW_TOOLS_WRAPPER_RESPONSEFILE_H
#define OVERTHROW_TOOLS_WRAPPER_RESPONSEFILE_H

#include "toolchain/Flags.h"

#include <string_view>

namespace ot {

/// White space separates, quotes group, and a backslash escapes the next
/// character, even between quotes. Empty arguments are dropped.
Arguments parseResponseFile(std::string_view Text);

std::string formatResponseFile(const Arguments &Args);

/// Replaces each @FILE, also within response files, by what it holds. One that
/// cannot be read stays for clang to report. Throws std::runtime_error for a
/// file that includes itself or is in a Windows format.
Arguments expandResponseFiles(const Arguments &Args);

} // namespace ot

#endif
