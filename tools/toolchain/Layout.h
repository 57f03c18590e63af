// The files of the installed tree that only the flags refer to. Like those in
// Toolchain.h, each function throws if its file is missing.
#ifndef OVERTHROW_TOOLS_TOOLCHAIN_LAYOUT_H
#define OVERTHROW_TOOLS_TOOLCHAIN_LAYOUT_H

#include <set>
#include <string>

namespace ot {

/// The versions of LLVM whose plugins are installed.
const std::set<unsigned> &pluginMajors();

/// Holds links to Overthrow's headers alone. The tree's include/ may be shared
/// with other software, whose headers a configure script must not come to see.
std::string includePath();

std::string ccacheMarksPath();

/// `Target` is a name such as aarch64-linux-gnu, or empty for the host.
std::string runtimePathFor(const std::string &Target);

/// The archive that shared libraries link in place of the runtime.
std::string shimPathFor(const std::string &Target);

/// The symbols that an executable exports to the libraries it loads.
std::string exportListPath();

} // namespace ot

#endif
