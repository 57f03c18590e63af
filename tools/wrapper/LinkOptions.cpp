#include "wrapper/LinkOptions.h"

#include "support/Text.h"
#include "toolchain/Target.h"
#include "wrapper/ResponseFile.h"

#include <filesystem>
#include <utility>

using namespace ot;

void LinkOptions::add(const std::string &Option, const std::string &Value) {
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
    addLinkerArgumentOrFile(Option);
  } else if (isOneOf(Option, {"-dynamiclib", "-bundle"})) {
    IsShared = true;
  } else if (startsWith(Option, "-l")) {
    addLibrary(Option + Value);
  } else if (isOneOf(Option, {"-Xlinker", "--for-linker"})) {
    addLinkerArgumentOrFile(Value);
  } else if (startsWith(Option, "-Wl,")) {
    for (std::string_view Argument :
         split(std::string_view(Option).substr(4), ','))
      addLinkerArgumentOrFile(std::string(Argument));
  }
}

void LinkOptions::addLinkerArgumentOrFile(const std::string &Argument) {
  // Reading a pipe would leave nothing for the linker.
  std::error_code Ignored;
  if (!startsWith(Argument, "@") ||
      !std::filesystem::is_regular_file(Argument.substr(1), Ignored))
    return addLinkerArgument(Argument);
  for (const std::string &Each : expandResponseFiles({Argument}))
    addLinkerArgument(Each);
}

void LinkOptions::addLinkerArgument(const std::string &Argument) {
  if (std::exchange(NextIsWrappedSymbol, false))
    WrappedSymbols.push_back(Argument);
  else if (isOneOf(Argument, {"--wrap", "-wrap"}))
    NextIsWrappedSymbol = true;
  else if (startsWith(Argument, "--wrap=") || startsWith(Argument, "-wrap="))
    WrappedSymbols.push_back(Argument.substr(Argument.find('=') + 1));
  else if (isOneOf(Argument, {"-r", "-i", "-Ur", "--relocatable"}))
    IsRelocatable = true;
  else if (isOneOf(Argument, {"-shared", "--shared", "-Bshareable"}))
    IsShared = true;
  else
    addLibrary(Argument);
}

void LinkOptions::addLibrary(const std::string &Flag) {
  bool IsLibc = Flag == "-lc";
  bool IsCxx = isOneOf(Flag, {"-lstdc++", "-lsupc++", "-lc++", "-lc++abi"});
  // Clang then leaves out its own, which would have come after MinGW's parts.
  if (startsWith(Flag, "-lucrt") || startsWith(Flag, "-lmsvcr"))
    WindowsLibraries = {"-lmingw32", "-lmingwex", "-lgcc", Flag, "-lkernel32"};
  NamesLibc |= IsLibc;
  NamesCxxLibrary |= IsCxx;
  if (IsLibc || IsCxx ||
      isOneOf(Flag, {"-lgcc", "-lgcc_eh", "-lgcc_s", "-lunwind"}))
    SystemLibraries.push_back(Flag);
}

void LinkOptions::applyTo(Command &Parsed) const {
  // There the objects name the C library themselves, and CMake gives -nostdlib.
  bool IsMicrosofts = hasMicrosoftAbi(Parsed.Triple);
  if (IsRelocatable) {
    Parsed.Link = LinkKind::Relocatable;
  } else if (IsShared) {
    // A library may leave libc's symbols to the program that loads it.
    Parsed.Link = LinkKind::SharedLibrary;
    // libtool lists the system libraries early, where --as-needed may drop
    // them.
    if (OmitsLibc || OmitsCxxLibrary)
      Parsed.LibrariesToRepeat = SystemLibraries;
  } else if (OmitsLibc && !NamesLibc && !IsMicrosofts) {
    Parsed.Link = LinkKind::Freestanding;
  } else {
    Parsed.Link = LinkKind::Executable;
    Parsed.Executable.IsStatic = IsStatic;
    Parsed.Executable.Mocked = WrappedSymbols;
    Parsed.Executable.HasCxxLibrary =
        Parsed.Mode == Driver::Cxx && (!OmitsCxxLibrary || NamesCxxLibrary);
    if (IsStatic || OmitsLibc)
      Parsed.LibrariesToRepeat = SystemLibraries;
  }
  append(Parsed.LibrariesToRepeat, WindowsLibraries);
  // Its linker searches every library for every symbol.
  if (IsMicrosofts)
    Parsed.LibrariesToRepeat.clear();
}
