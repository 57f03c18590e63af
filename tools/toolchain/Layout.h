// Finds Overthrow's own files, relative to the running executable, so that a
// build folder and an installed tree both work wherever they are moved. Each
// function throws std::runtime_error if its file is missing.
#ifndef OVERTHROW_TOOLS_TOOLCHAIN_LAYOUT_H
#define OVERTHROW_TOOLS_TOOLCHAIN_LAYOUT_H

#include <set>
#include <string>

namespace ot {

/// The major versions of LLVM for which a plugin is installed.
const std::set<unsigned> &pluginMajors();
std::string pluginPathFor(unsigned Major);

/// `Target` is a name such as aarch64-linux-gnu, or empty for the host.
std::string runtimePathFor(const std::string &Target);
inline std::string runtimePath() { return runtimePathFor(""); }
/// The archive that shared libraries link in place of the runtime.
std::string shimPathFor(const std::string &Target);
/// The symbols that an executable exports to the libraries it loads.
std::string exportListPath();

/// Holds links to Overthrow's headers alone. The tree's include/ may be shared
/// with other software, whose headers a configure script must not come to see.
std::string includePath();
std::string ccacheMarksPath();

/// A CMake toolchain file that makes the wrappers the compilers.
std::string cmakeToolchainPath();
/// The folders of OverthrowConfig.cmake and of overthrow_lit.py.
std::string cmakePackagePath();
std::string litHelperPath();

} // namespace ot

#endif
