#ifndef OVERTHROW_TOOLS_WRAPPER_LINKOPTIONS_H
#define OVERTHROW_TOOLS_WRAPPER_LINKOPTIONS_H

#include "wrapper/Command.h"

namespace ot {

/// Collects the options that decide what kind of file a link makes.
class LinkOptions {
public:
  /// `Value` is empty unless the option takes a separate one.
  void add(const std::string &Option, const std::string &Value);

  /// Fills in the members of `Parsed` that applyTo the link.
  void applyTo(Command &Parsed) const;

private:
  void addLinkerArgumentOrFile(const std::string &Argument);
  void addLinkerArgument(const std::string &Argument);
  void addLibrary(const std::string &Flag);

  bool IsRelocatable = false;
  bool IsShared = false;
  bool IsStatic = false;
  bool OmitsLibc = false;
  bool OmitsCxxLibrary = false;
  bool NamesLibc = false;
  bool NamesCxxLibrary = false;
  bool NextIsWrappedSymbol = false;
  Arguments SystemLibraries, WindowsLibraries;
  Arguments WrappedSymbols;
};

} // namespace ot

#endif
