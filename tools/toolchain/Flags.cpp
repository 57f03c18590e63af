#include "toolchain/Flags.h"
#include "overthrow/runtime_abi.h"
#include "toolchain/Layout.h"
#include "toolchain/Toolchain.h"

#define OT_QUOTE(Name) #Name
#define OT_NAME_OF(Macro) OT_QUOTE(Macro)

using namespace ot;

/// Rewritten objects no longer name these, so the linker would pass over a
/// user's archive that replaces them.
static constexpr const char *ReplaceableInC[] = {"malloc", "calloc", "realloc",
                                                 "free"};
static constexpr const char *ReplaceableInCxx[] = {"_Znwm", "_Znam", "_ZdlPv",
                                                   "_ZdaPv"};

/// In a static link libc's definitions beat the runtime's weak ones.
static constexpr const char *WrappedWhenStatic[] = {
    "malloc",        "calloc",   "realloc", "free",   "posix_memalign",
    "aligned_alloc", "memalign", "valloc",  "pvalloc"};

static Arguments forLinker(const std::string &Argument) {
  // -Wl splits at commas, which a path may hold.
  if (Argument.find(',') != std::string::npos)
    return {"-Xlinker", Argument};
  return {"-Wl," + Argument};
}

static std::string require(const std::string &Symbol) {
  return "-Wl,-u," + Symbol;
}

static bool hasMusl(const std::string &Target) {
  return Target.empty() ? HostHasMusl
                        : Target.find("-musl") != std::string::npos;
}

static Arguments muslFlags(ExecutableTraits Traits) {
  // Only so does the runtime learn how the program ends.
  Arguments Flags = {"-Wl,--wrap=__libc_start_main", "-Wl,--wrap=exit"};
  if (!Traits.IsStatic)
    return Flags;
  // musl's allocator has no second names, so it has to be linked before the
  // runtime's definitions can stand in for it.
  for (const char *Symbol : WrappedWhenStatic)
    Flags.push_back(require(Symbol));
  Flags.emplace_back("-lc");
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

Arguments ot::executableLinkFlags(ExecutableTraits Traits,
                                  const std::string &Target) {
  Arguments Flags = {require(OT_NAME_OF(OT_ABI_SYMBOL))};
  for (const char *Symbol : ReplaceableInC)
    Flags.push_back(require(Symbol));
  if (Traits.HasCxxLibrary) {
    Flags.push_back(require(OT_NAME_OF(OT_CXX_SYMBOL)));
    for (const char *Symbol : ReplaceableInCxx)
      Flags.push_back(require(Symbol));
  }
  if (Traits.IsStatic) {
    Flags.push_back(require("__ot_requires_static_backstop"));
    for (const char *Symbol : WrappedWhenStatic)
      Flags.push_back(std::string("-Wl,--wrap=") + Symbol);
  } else {
    append(Flags, forLinker("--dynamic-list=" + exportListPath()));
  }
  if (hasMusl(Target))
    append(Flags, muslFlags(Traits));
  append(Flags, forLinker(runtimePathFor(Target)));
  return Flags;
}

Arguments ot::sharedLibraryLinkFlags(const std::string &Target) {
  return forLinker(shimPathFor(Target));
}

Arguments ot::freestandingLinkFlags() {
  return {"-Wl,--defsym=" OT_NAME_OF(OT_ABI_SYMBOL) "=0",
          "-Wl,--defsym=" OT_NAME_OF(OT_CXX_SYMBOL) "=0"};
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
