// The subcommands for whole projects. They need the compiler wrappers, but
// clang for Windows loads no plugins, and they need suites, which are not swept
// there.
#include "commands/Commands.h"

#include "support/Error.h"

namespace ot {

int checkCommand(const CheckRequest &) {
  fail("overthrow.exe cannot build a project; build it on Linux, with "
       "overthrow-cc --target=x86_64-w64-windows-gnu, and sweep its programs "
       "here");
}

int ctestCommand(const CTestRequest &) {
  fail("overthrow.exe cannot sweep a suite; give each of its programs to "
       "'overthrow sweep'");
}

const std::vector<ConfigValue> &configValues() {
  static const std::vector<ConfigValue> None;
  return None;
}

} // namespace ot
