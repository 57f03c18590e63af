// Finds the LLVM programs that Overthrow runs. Each function throws
// std::runtime_error if its program is missing or cannot be used.
#ifndef OVERTHROW_TOOLS_TOOLCHAIN_PROGRAMS_H
#define OVERTHROW_TOOLS_TOOLCHAIN_PROGRAMS_H

#include <optional>
#include <string>
#include <string_view>

namespace ot {

inline constexpr const char *ClangVariable = "OVERTHROW_CLANG";

/// A clang for which a plugin is installed. OVERTHROW_CLANG overrides it.
std::string clangPath();
/// Replaces that choice, for a build that names its own clang.
void useClang(const std::string &Path);
/// The plugin that matches the chosen clang.
std::string pluginPath();

/// llvm-symbolizer. OVERTHROW_SYMBOLIZER overrides it.
std::string symbolizerPath();
std::string profileMergerPath();
std::string objcopyPath();

/// Reads the major version from the output of `clang --version`.
std::optional<unsigned> parseClangMajor(std::string_view Banner);

} // namespace ot

#endif
