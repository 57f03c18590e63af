#ifndef OVERTHROW_TOOLS_WRAPPER_EXEC_H
#define OVERTHROW_TOOLS_WRAPPER_EXEC_H

#include "toolchain/Flags.h"

namespace ot {

/// Replaces this process with the compiler, or throws std::runtime_error.
/// `Compiler` is clang, after any launcher such as ccache.
/// Arguments too long for the kernel travel in a response file.
[[noreturn]] void execCompiler(const Arguments &Compiler,
                               const Arguments &Args);

/// The program that has started this one. Empty if that is unknown.
std::string parentsExecutable();

} // namespace ot

#endif
