#ifndef OVERTHROW_TOOLS_TOOLCHAIN_TARGET_H
#define OVERTHROW_TOOLS_TOOLCHAIN_TARGET_H

#include <string>

namespace ot {

/// The name of the runtime for clang's target `Triple`, such as
/// aarch64-linux-gnu. It is empty for the host and for an empty triple. Throws
/// std::runtime_error if the runtime cannot be built for that target.
std::string runtimeTarget(const std::string &Triple);

/// Takes any target of clang's, or a runtime's name.
bool hasMicrosoftAbi(const std::string &Triple);

/// The system in a runtime's name: "linux-gnu", "linux-musl", "macos",
/// "windows-gnu" or "windows-msvc".
std::string systemOf(const std::string &Target);

} // namespace ot

#endif
