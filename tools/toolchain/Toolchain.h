// Where Overthrow's parts are, and the flags that put them to work.
//
// Overthrow's own files are found relative to the running executable, so a
// build folder and an installed tree both work, wherever they are moved. Every
// function throws std::runtime_error, with a message for the user, if what it
// names is missing or unfit.
#ifndef OVERTHROW_TOOLS_TOOLCHAIN_TOOLCHAIN_H
#define OVERTHROW_TOOLS_TOOLCHAIN_TOOLCHAIN_H

#include <string>
#include <vector>

namespace ot {

/// The clang that can load the plugin. OVERTHROW_CLANG overrides it.
std::string clangPath();
unsigned clangMajor();
/// Chooses the clang, for a build that names its own.
void useClang(const std::string &Path);

/// llvm-symbolizer. OVERTHROW_SYMBOLIZER overrides it.
std::string symbolizerPath();
std::string profileMergerPath();
std::string objectCopierPath();

std::string pluginPath();
std::string runtimePath();

/// A CMake toolchain file that makes the wrappers the compilers.
std::string cmakeToolchainPath();

/// The folders of OverthrowConfig.cmake and of overthrow_lit.py.
std::string cmakePackagePath();
std::string litHelperPath();

/// Instruments C or C++, with lines in its sites whatever the debug level.
std::vector<std::string> compileFlags();

/// Links a dynamic executable, C or C++. These go after its inputs.
std::vector<std::string> linkFlags();

} // namespace ot

#endif
