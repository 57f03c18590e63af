#include "wrapper/ClangArguments.h"
#include "wrapper/Text.h"

using namespace ot;

/// These come first, so that the user's own options override them.
static Arguments leadingFlags(const Command &Parsed) {
  if (!Parsed.HasInputs)
    return {};
  Arguments Flags = includeFlags();
  // Without libc there is no runtime for the hooks to be found in.
  if (!Parsed.CompilesCode || Parsed.Link == LinkKind::Freestanding)
    return Flags;
  append(Flags, pluginFlags());
  append(Flags, Parsed.Asked.forClang(Parsed.SystemFolders));
  if (Parsed.Debug == DebugInfo::Unspecified)
    Flags.emplace_back("-gline-tables-only");
  else if (Parsed.Debug == DebugInfo::PossiblyOff)
    Flags.emplace_back(TrackLinesFlag);
  return Flags;
}

static Arguments executableFlags(const Command &Parsed) {
  Arguments Flags = executableLinkFlags(Parsed.Executable);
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
    return executableFlags(Parsed);
  case LinkKind::SharedLibrary:
    return sharedLibraryLinkFlags();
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
