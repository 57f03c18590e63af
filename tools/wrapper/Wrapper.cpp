#include "wrapper/Wrapper.h"

#include "toolchain/Programs.h"
#include "wrapper/Ccache.h"
#include "wrapper/ClangArguments.h"
#include "wrapper/Exec.h"
#include "wrapper/Launch.h"
#include "wrapper/ResponseFile.h"

#include <cstdio>
#include <cstdlib>
#include <exception>

int ot::runWrapper(Driver Mode, const Arguments &Args) {
  try {
    auto [Compiler, Rest] = parseLaunch(Args);
    Command Parsed = parseCommand(Mode, expandResponseFiles(Rest));
    if (Compiler.empty())
      Compiler = {clangPath()};
    else
      useClang(Compiler.back());
    // If the override leads back to a wrapper, that one takes the default.
    unsetenv(ClangVariable);
    Arguments ForClang = clangArguments(Parsed);
    append(ForClang, flagsForCcache(Parsed));
    execCompiler(Compiler, ForClang);
  } catch (const std::exception &Error) {
    std::fprintf(stderr, "%s: error: %s\n",
                 Mode == Driver::C ? "overthrow-cc" : "overthrow-c++",
                 Error.what());
    return EXIT_FAILURE;
  }
}
