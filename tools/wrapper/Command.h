// What a compiler command asks for.
#ifndef OVERTHROW_TOOLS_WRAPPER_COMMAND_H
#define OVERTHROW_TOOLS_WRAPPER_COMMAND_H

#include "toolchain/Flags.h"
#include "wrapper/OverthrowFlags.h"

namespace ot {

/// Whether the command is for clang or for clang++.
enum class Driver { C, Cxx };

enum class DebugInfo {
  Unspecified,
  On,
  /// Turned off, or adjusted by options that may not turn it on.
  PossiblyOff
};

enum class LinkKind {
  None,
  Executable,
  SharedLibrary,
  /// -r: the result is linked again later.
  Relocatable,
  /// There is no libc, which the runtime needs.
  Freestanding
};

struct Command {
  Driver Mode = Driver::C;

  /// The user's arguments, less Overthrow's own. More options can follow them:
  /// `--` is gone, and the files after it are spelled so as not to need it.
  Arguments ForClang;

  OverthrowFlags OwnFlags;
  /// The folders that -isystem and its kin name.
  Arguments SystemFolders;

  /// The value of --target, if any.
  std::string Triple;

  bool HasInputs = false;
  bool CompilesCode = false;
  bool UsesLto = false;
  bool UsesLld = false;
  DebugInfo Debug = DebugInfo::Unspecified;

  LinkKind Link = LinkKind::None;
  ExecutableTraits Executable;

  /// System libraries that the user listed, such as -lc. The runtime is linked
  /// after them and needs them, so they are listed once more.
  Arguments LibrariesToRepeat;
};

/// Throws std::runtime_error for an unknown or malformed --ot- flag. Any other
/// mistake is left for clang to report.
Command parseCommand(Driver Mode, const Arguments &Args);

} // namespace ot

#endif
