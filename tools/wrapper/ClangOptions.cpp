#include "wrapper/ClangOptions.h"

#include "support/Text.h"

bool ot::takesSeparateValue(std::string_view Option) {
  // -Xclang, -Xlinker, -Xarch_host and the rest hand on the next argument.
  if (startsWith(Option, "-X"))
    return Option.size() > 2 && !startsWith(Option, "-Xclang=") &&
           !startsWith(Option, "-Xclangas=");
  // clang-format off
  return isOneOf(Option, {
      "-A", "-B", "-D", "-F", "-G", "-I", "-L", "-MF", "-MJ", "-MQ", "-MT",
      "-T", "-U", "-b", "-e", "-l", "-o", "-u", "-x", "-z",
      "-arch", "-ccc-gcc-name", "-ccc-install-dir", "-cxx-isystem",
      "-dependency-dot", "-dependency-file", "-dumpdir",
      "-fdebug-compilation-dir", "-fmodules-user-build-path", "-framework",
      "-ftrapv-handler", "-gcc-toolchain", "-gen-cdb-fragment-path",
      "-idirafter", "-iframework", "-iframeworkwithsysroot", "-imacros",
      "-imultilib", "-include", "-include-pch", "-iprefix", "-iquote",
      "-isysroot", "-isystem", "-isystem-after", "-ivfsoverlay", "-iwithprefix",
      "-iwithprefixbefore", "-iwithsysroot", "-meabi", "-mllvm",
      "-module-dependency-dir", "-mthread-model", "-resource-dir", "-rpath",
      "-serialize-diagnostics", "-specs", "-stdlib++-isystem", "-target",
      "-vfsoverlay", "-working-directory",
      "--analyzer-output", "--assert", "--config", "--define-macro",
      "--for-linker", "--force-link", "--imacros", "--include",
      "--include-directory", "--include-directory-after", "--include-prefix",
      "--include-with-prefix", "--language", "--library-directory",
      "--no-system-header-prefix", "--output", "--param", "--prefix",
      "--print-file-name", "--print-prog-name", "--rtlib",
      "--serialize-diagnostics", "--std", "--stdlib", "--sysroot",
      "--system-header-prefix", "--undefine-macro"});
  // clang-format on
}

bool ot::stopsBeforeLinking(std::string_view Option) {
  return isOneOf(Option, {"-c", "-E", "-M", "-MM", "-S", "-emit-ast",
                          "-extract-api", "-fsyntax-only", "-module-file-info",
                          "-verify-pch", "--analyze", "--assemble", "--compile",
                          "--dependencies", "--emit-static-lib", "--precompile",
                          "--preprocess", "--user-dependencies"});
}

bool ot::isLinkerInput(std::string_view Option) {
  return startsWith(Option, "-l") || startsWith(Option, "-Wl,") ||
         startsWith(Option, "--for-linker") || Option == "-Xlinker";
}

bool ot::isDebugOption(std::string_view Option) {
  // -gz only compresses, and the other two merely begin with a g.
  if (startsWith(Option, "-gz") || startsWith(Option, "-gcc-") ||
      startsWith(Option, "-gen-"))
    return false;
  return startsWith(Option, "-g") || Option == "--debug" ||
         startsWith(Option, "--debug=");
}

bool ot::turnsDebugInfoOn(std::string_view Option) {
  return isOneOf(Option, {"-g", "-g1", "-g2", "-g3", "-ggdb", "-ggdb1",
                          "-ggdb2", "-ggdb3", "-gdwarf", "-gdwarf-2",
                          "-gdwarf-3", "-gdwarf-4", "-gdwarf-5", "-glldb",
                          "-gline-tables-only", "-gmlt", "--debug"});
}

bool ot::turnsDebugInfoOff(std::string_view Option) {
  return isOneOf(Option, {"-g0", "-ggdb0"});
}
