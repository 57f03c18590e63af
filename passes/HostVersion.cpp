// Nothing here may use LLVM's C++ interface, which differs between versions.

#include "HostVersion.h"

#include "llvm/Config/llvm-config.h"

#include <cstdio>
#include <cstdlib>

// Null where the host lacks them.
// NOLINTBEGIN(readability-identifier-naming): LLVM's names
extern "C" {
__attribute__((weak)) void LLVMGetVersion(unsigned *, unsigned *, unsigned *);
__attribute__((weak)) void *LLVMContextCreate();
}
// NOLINTEND(readability-identifier-naming)

constexpr unsigned PluginMajor = LLVM_VERSION_MAJOR;
constexpr unsigned FirstMajorWithGetVersion = 16;

[[noreturn]] static void refuse(unsigned HostMajor, const char *Qualifier) {
  std::fprintf(stderr,
               "overthrow: this plugin is for LLVM %u, but was loaded into "
               "LLVM %u%s; use clang %u, or build Overthrow with another "
               "OVERTHROW_LLVM_VERSION\n",
               PluginMajor, HostMajor, Qualifier, PluginMajor);
  std::exit(EXIT_FAILURE);
}

void overthrow::exitUnlessHostMatches() {
  if (LLVMGetVersion) {
    unsigned HostMajor = 0;
    LLVMGetVersion(&HostMajor, nullptr, nullptr);
    if (HostMajor != PluginMajor)
      refuse(HostMajor, "");
    return;
  }
  // A host that exports none of the C interface could be of any version.
  const bool HasCInterface = LLVMContextCreate != nullptr;
  if (HasCInterface && PluginMajor >= FirstMajorWithGetVersion)
    refuse(FirstMajorWithGetVersion - 1, " or older");
}
