#include "wrapper/ClangArguments.h"

#include "support/Text.h"
#include "toolchain/Target.h"

#include <cstdlib>
#include <fstream>
#include <stdexcept>

using namespace ot;

/// These come first, so that the user's own options override them.
static Arguments leadingFlags(const Command &Parsed) {
  if (!Parsed.HasInputs)
    return {};
  Arguments Flags = includeFlags();
  append(Flags, targetDefaults(Parsed.Triple));
  // Without libc there is no runtime for the hooks to be found in.
  if (!Parsed.CompilesCode || Parsed.Link == LinkKind::Freestanding)
    return Flags;
  append(Flags, pluginFlags());
  append(Flags, Parsed.OwnFlags.forClang(Parsed.SystemFolders));
  // Under Microsoft's ABI, clang names the class at a virtual call only if it
  // prepares for LTO. The driver does not see this, so it still makes an
  // object.
  if (Parsed.OwnFlags.needsClassNames() && hasMicrosoftAbi(Parsed.Triple) &&
      !Parsed.UsesLto)
    append(Flags, {"-Xclang", "-flto=full"});
  if (Parsed.OwnFlags.wantsAfl())
    Flags.emplace_back("-fsanitize-coverage=trace-pc-guard");
  if (Parsed.Debug == DebugInfo::Unspecified)
    Flags.emplace_back("-gline-tables-only");
  else if (Parsed.Debug == DebugInfo::PossiblyOff)
    Flags.emplace_back(TrackLinesFlag);
  return Flags;
}

/// AFL++'s runtime, and the `main` that calls a harness.
static Arguments aflLinkFlags() {
  Arguments Folders = {"/usr/local/lib/afl", "/usr/lib/afl"};
  if (const char *Path = getenv("AFL_PATH"); Path && *Path)
    Folders = {Path};
  for (const std::string &Folder : Folders) {
    std::string Runtime = Folder + "/afl-compiler-rt.o";
    std::string Main = Folder + "/libAFLDriver.a";
    if (std::ifstream(Runtime) && std::ifstream(Main))
      return {"-Xlinker", Runtime, "-Xlinker", Main};
  }
  throw std::runtime_error(
      "--ot-fuzz=afl: afl-compiler-rt.o and libAFLDriver.a are not in " +
      Folders.back() + "; install AFL++, or set AFL_PATH to their folder");
}

static Arguments executableFlags(const Command &Parsed) {
  Arguments Flags = Parsed.OwnFlags.wantsAfl() ? aflLinkFlags() : Arguments();
  std::string Target = runtimeTarget(Parsed.Triple);
  // Either reference to the harness may be weak, and would pull nothing out of
  // an archive.
  if (Parsed.OwnFlags.features().has(__ot::Feature::Fuzz) &&
      startsWith(systemOf(Target), "linux"))
    append(Flags, {"-Wl,--wrap=LLVMFuzzerTestOneInput",
                   "-Wl,-u,LLVMFuzzerTestOneInput",
                   "-Wl,-u,__wrap_LLVMFuzzerTestOneInput"});
  append(Flags, executableLinkFlags(Parsed.Executable, Target));
  return Flags;
}

static Arguments withSystemLibraries(Arguments Flags, const Command &Parsed) {
  if (!Parsed.LibrariesToRepeat.empty()) {
    Flags.emplace_back("-Wl,--start-group");
    append(Flags, Parsed.LibrariesToRepeat);
    Flags.emplace_back("-Wl,--end-group");
  }
  return Flags;
}

static Arguments trailingFlags(const Command &Parsed) {
  switch (Parsed.Link) {
  case LinkKind::Executable:
    return withSystemLibraries(executableFlags(Parsed), Parsed);
  case LinkKind::SharedLibrary:
    return withSystemLibraries(
        sharedLibraryLinkFlags(runtimeTarget(Parsed.Triple), Parsed.UsesLld),
        Parsed);
  case LinkKind::Freestanding:
    return freestandingLinkFlags();
  case LinkKind::Relocatable:
  case LinkKind::None:
    break;
  }
  return {};
}

Arguments ot::clangArguments(const Command &Parsed) {
  // -cc1 and -cc1as bypass clang's driver, and have to stay in front.
  if (!Parsed.ForClang.empty() && startsWith(Parsed.ForClang.front(), "-cc1"))
    return Parsed.ForClang;
  Arguments All = {Parsed.Mode == Driver::Cxx ? "--driver-mode=g++"
                                              : "--driver-mode=gcc"};
  append(All, withoutUnusedWarnings(leadingFlags(Parsed)));
  append(All, Parsed.ForClang);
  append(All, withoutUnusedWarnings(trailingFlags(Parsed)));
  return All;
}
