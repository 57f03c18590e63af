#include "commands/Commands.h"

#include "support/Shell.h"
#include "support/Text.h"
#include "toolchain/Flags.h"
#include "toolchain/Layout.h"
#include "toolchain/Programs.h"

namespace ot {

const std::vector<ConfigValue> &configValues() {
  static const std::vector<ConfigValue> Values = {
      {"--clang", "The clang that can load the plugin", clangPath},
      {"--plugin", "The plugin, for -fpass-plugin=", pluginPath},
      {"--runtime", "The runtime's archive", runtimePath},
      {"--cflags", "Flags that instrument C or C++",
       [] { return shellCommand(compileFlags()); }},
      {"--ldflags", "Flags that link a program; they go after its inputs",
       [] { return shellCommand(linkFlags()); }},
      {"--toolchain", "A CMake toolchain file", cmakeToolchainPath},
      {"--cmake-dir", "Overthrow_DIR, for find_package", cmakePackagePath},
      {"--lit-dir", "The folder of the module overthrow_lit", litHelperPath}};
  return Values;
}

} // namespace ot
