#include "toolchain/Flags.h"

#include "overthrow/runtime_abi.h"
#include "toolchain/Layout.h"
#include "toolchain/Mocks.h"
#include "toolchain/Programs.h"
#include "toolchain/Target.h"

using namespace ot;

/// Rewritten objects no longer name these, so the linker would pass over a
/// user's archive that replaces them.
static constexpr const char *ReplaceableInC[] = {"malloc", "calloc", "realloc",
                                                 "free"};
static constexpr const char *ReplaceableInCxx[] = {"_Znwm", "_Znam", "_ZdlPv",
                                                   "_ZdaPv"};

/// In a static link libc's definitions beat the runtime's weak ones.
static constexpr const char *WrappedWhenStatic[] = {
#define OT_BACKSTOP(Result, Name, Parameters) #Name,
#include "overthrow/backstop.def"
};

static Arguments forLinker(const std::string &Argument) {
  // -Wl splits at commas, which a path may hold.
  if (Argument.find(',') != std::string::npos)
    return {"-Xlinker", Argument};
  return {"-Wl," + Argument};
}

static std::string require(const std::string &Symbol) {
  return "-Wl,-u," + Symbol;
}

static Arguments staticFlags(bool HasMusl) {
  // Stacks are walked by that index, which gcc leaves out of a static link.
  Arguments Flags = {require("__ot_requires_static_backstop"),
                     "-Wl,--eh-frame-hdr"};
  for (const char *Symbol : WrappedWhenStatic) {
    Flags.push_back(std::string("-Wl,--wrap=") + Symbol);
    // glibc has the whole family in one member, which an allocator of the
    // program's own would clash with.
    if (HasMusl)
      Flags.push_back(require(Symbol));
  }
  // The C library's allocator has to be linked before the runtime's weak
  // definitions can stand in for it.
  Flags.emplace_back("-lc");
  return Flags;
}

static Arguments linuxFlags(const ExecutableTraits &Traits, bool HasMusl) {
  Arguments Flags = {require(OT_SYMBOL_NAME(OT_ABI_SYMBOL))};
  for (const char *Symbol : ReplaceableInC)
    Flags.push_back(require(Symbol));
  if (Traits.HasCxxLibrary) {
    Flags.push_back(require(OT_SYMBOL_NAME(OT_CXX_SYMBOL)));
    for (const char *Symbol : ReplaceableInCxx)
      Flags.push_back(require(Symbol));
  }
  // Instrumented objects refer to neither the function nor its mock, and the
  // runtime's references are weak, so the linker has to be told to keep both.
  for (const std::string &Symbol : Traits.Mocked)
    if (isMockable(Symbol))
      append(Flags, {require(Symbol), require("__wrap_" + Symbol)});
  // On musl, wrapping these is the only way to see how the program ends.
  if (HasMusl)
    append(Flags, {"-Wl,--wrap=__libc_start_main", "-Wl,--wrap=exit"});
  append(Flags, Traits.IsStatic
                    ? staticFlags(HasMusl)
                    : forLinker("--dynamic-list=" + exportListPath()));
  return Flags;
}

static Arguments macosFlags(const ExecutableTraits &Traits) {
  // Libraries find the runtime among the exports, which LTO would drop.
  Arguments Flags = {require("_" OT_SYMBOL_NAME(OT_ABI_SYMBOL)),
                     "-Wl,-export_dynamic"};
  if (Traits.HasCxxLibrary)
    Flags.push_back(require("_" OT_SYMBOL_NAME(OT_CXX_SYMBOL)));
  return Flags;
}

static Arguments minGwFlags(const ExecutableTraits &Traits) {
  Arguments Flags = {require(OT_SYMBOL_NAME(OT_ABI_SYMBOL))};
  if (Traits.HasCxxLibrary)
    append(Flags,
           {require(OT_SYMBOL_NAME(OT_CXX_SYMBOL)), require("__ot_demangle")});
  return Flags;
}

static Arguments microsoftFlags(const ExecutableTraits &Traits) {
  Arguments Flags = {"-Wl,-include:" OT_SYMBOL_NAME(OT_ABI_SYMBOL)};
  if (Traits.HasCxxLibrary)
    Flags.emplace_back("-Wl,-include:" OT_SYMBOL_NAME(OT_CXX_SYMBOL));
  return Flags;
}

static Arguments withWindowsLibraries(Arguments Flags,
                                      const std::string &Target) {
  // Microsoft's headers have the printf family inline, and MinGW's do not.
  if (hasMicrosoftAbi(Target))
    Flags.emplace_back("-Wl,-defaultlib:legacy_stdio_definitions");
  // The runtime cannot stand in front of a DLL's operator new, and Wine would
  // not find the compiler's DLLs.
  if (systemOf(Target) == "windows-gnu")
    append(Flags,
           {"-static-libstdc++", "-static-libgcc", "-l:libwinpthread.a"});
  return Flags;
}

Arguments ot::pluginFlags() {
  std::string Plugin = pluginPath();
  // ccache does not hash a pass plugin, and before version 22 clang loads one
  // too late for its options. -fplugin makes up for both.
  return {"-fpass-plugin=" + Plugin, "-fplugin=" + Plugin};
}

Arguments ot::includeFlags() {
  // Searched last, so that a project's own copy of a header wins.
  return {"-idirafter" + includePath()};
}

Arguments ot::targetDefaults(const std::string &Triple) {
  if (!hasMicrosoftAbi(Triple))
    return {};
  // Sites are matched by their columns. The runtime reads names from the symbol
  // table, and several objects may refer weakly to one function of its API.
  // The backstop needs the C library as a DLL.
  return {"-fms-runtime-lib=dll",
          "-Wl,-nodefaultlib:libcmt",
          "-gcolumn-info",
          "-fuse-ld=lld",
          "-Xlinker",
          "-debug:full,symtab",
          "-Wl,-lld-allow-duplicate-weak"};
}

Arguments ot::executableLinkFlags(const ExecutableTraits &Traits,
                                  const std::string &Target) {
  std::string System = systemOf(Target);
  Arguments Flags = System == "macos"         ? macosFlags(Traits)
                    : System == "windows-gnu" ? minGwFlags(Traits)
                    : System == "windows-msvc"
                        ? microsoftFlags(Traits)
                        : linuxFlags(Traits, System == "linux-musl");
  append(Flags, forLinker(runtimeBypassingMocks(runtimePathFor(Target),
                                                Traits.Mocked)));
  // Before glibc 2.34, these are not part of the C library.
  if (System == "linux-gnu")
    append(Flags, {"-ldl", "-lpthread"});
  return withWindowsLibraries(Flags, Target);
}

Arguments ot::sharedLibraryLinkFlags(const std::string &Target, bool UsesLld) {
  Arguments Flags = forLinker(shimPathFor(Target));
  // Where nothing is marked for export, GNU ld would export these too, and they
  // would clash with the program's own copies.
  if (systemOf(Target) == "windows-gnu" && !UsesLld)
    Flags.emplace_back("-Wl,--exclude-libs=libgcc_eh.a:libwinpthread.a");
  return withWindowsLibraries(Flags, Target);
}

Arguments ot::freestandingLinkFlags() {
  return {"-Wl,--defsym=" OT_SYMBOL_NAME(OT_ABI_SYMBOL) "=0",
          "-Wl,--defsym=" OT_SYMBOL_NAME(OT_CXX_SYMBOL) "=0"};
}

Arguments ot::withoutUnusedWarnings(const Arguments &Flags) {
  if (Flags.empty())
    return {};
  Arguments Quiet = {"--start-no-unused-arguments"};
  append(Quiet, Flags);
  Quiet.emplace_back("--end-no-unused-arguments");
  return Quiet;
}

Arguments ot::compileFlags() {
  Arguments Flags = pluginFlags();
  Flags.emplace_back(TrackLinesFlag);
  append(Flags, includeFlags());
  return withoutUnusedWarnings(Flags);
}

// C++ objects ask for the C++ part of the runtime themselves.
Arguments ot::linkFlags() { return executableLinkFlags({}, ""); }
