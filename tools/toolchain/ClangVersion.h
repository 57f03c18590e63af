// Asks a compiler which clang it is.
#ifndef OVERTHROW_TOOLS_TOOLCHAIN_CLANGVERSION_H
#define OVERTHROW_TOOLS_TOOLCHAIN_CLANGVERSION_H

#include <optional>
#include <string>
#include <string_view>

namespace ot {

inline constexpr const char *ClangVariable = "OVERTHROW_CLANG";

/// The major version in the output of `clang --version`, if that is what
/// `Banner` is.
std::optional<unsigned> parseClangMajor(std::string_view Banner);

/// Runs `Program --version`. Throws std::runtime_error if it cannot be run.
std::optional<unsigned> queryClangMajor(const std::string &Program);

} // namespace ot

#endif
