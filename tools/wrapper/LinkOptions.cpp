#include "wrapper/LinkOptions.h"
#include "support/Text.h"
#include "wrapper/ResponseFile.h"

#include <filesystem>
#include <utility>

using namespace ot;

void LinkOptions::note(const std::string &Option, const std::string &Value) {
  if (isOneOf(Option, {"-static", "--static", "-static-pie"})) {
    IsStatic = true;
  } else if (isOneOf(Option, {"-nostdlib", "--no-standard-libraries",
                              "-nodefaultlibs"})) {
    OmitsLibc = OmitsCxxLibrary = true;
  } else if (Option == "-nolibc") {
    OmitsLibc = true;
  } else if (Option == "-nostdlib++") {
    OmitsCxxLibrary = true;
  } else if (isOneOf(Option, {"-r", "-shared", "--shared"})) {
    noteForLinker(Option);
  } else if (isOneOf(Option, {"-dynamiclib", "-bundle"})) {
    IsShared = true;
  } else if (startsWith(Option, "-l")) {
    noteLibrary(Option + Value);
  } else if (isOneOf(Option, {"-Xlinker", "--for-linker"})) {
    noteForLinker(Value);
  } else if (startsWith(Option, "-Wl,")) {
    for (std::string_view Argument :
         split(std::string_view(Option).substr(4), ','))
      noteForLinker(std::string(Argument));
  }
}

void LinkOptions::noteForLinker(const std::string &Argument) {
  // Reading a pipe would leave nothing for the linker.
  std::error_code Ignored;
  if (!startsWith(Argument, "@") ||
      !std::filesystem::is_regular_file(Argument.substr(1), Ignored))
    return noteLinkerArgument(Argument);
  for (const std::string &Each : expandResponseFiles({Argument}))
    noteLinkerArgument(Each);
}

void LinkOptions::noteLinkerArgument(const std::string &Argument) {
  if (std::exchange(AwaitsWrapped, false))
    Wrapped.push_back(Argument);
  else if (isOneOf(Argument, {"--wrap", "-wrap"}))
    AwaitsWrapped = true;
  else if (startsWith(Argument, "--wrap=") || startsWith(Argument, "-wrap="))
    Wrapped.push_back(Argument.substr(Argument.find('=') + 1));
  else if (isOneOf(Argument, {"-r", "-i", "-Ur", "--relocatable"}))
    IsRelocatable = true;
  else if (isOneOf(Argument, {"-shared", "--shared", "-Bshareable"}))
    IsShared = true;
  else
    noteLibrary(Argument);
}

void LinkOptions::noteLibrary(const std::string &Flag) {
  bool IsLibc = Flag == "-lc";
  bool IsCxx = isOneOf(Flag, {"-lstdc++", "-lsupc++", "-lc++", "-lc++abi"});
  NamesLibc |= IsLibc;
  NamesCxxLibrary |= IsCxx;
  if (IsLibc || IsCxx ||
      isOneOf(Flag, {"-lgcc", "-lgcc_eh", "-lgcc_s", "-lunwind"}))
    SystemLibraries.push_back(Flag);
}

void LinkOptions::describe(Command &Parsed) const {
  if (IsRelocatable) {
    Parsed.Link = LinkKind::Relocatable;
  } else if (IsShared) {
    // A library may leave libc's symbols to the program that loads it.
    Parsed.Link = LinkKind::SharedLibrary;
    // libtool places them itself, where --as-needed may find no use for them.
    if (OmitsLibc || OmitsCxxLibrary)
      Parsed.LibrariesToRepeat = SystemLibraries;
  } else if (OmitsLibc && !NamesLibc) {
    Parsed.Link = LinkKind::Freestanding;
  } else {
    Parsed.Link = LinkKind::Executable;
    Parsed.Executable.IsStatic = IsStatic;
    Parsed.Executable.Mocked = Wrapped;
    Parsed.Executable.HasCxxLibrary =
        Parsed.Mode == Driver::Cxx && (!OmitsCxxLibrary || NamesCxxLibrary);
    if (IsStatic || OmitsLibc)
      Parsed.LibrariesToRepeat = SystemLibraries;
  }
}
