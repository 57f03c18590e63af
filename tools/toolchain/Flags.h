// The compiler and linker flags that the wrappers and `overthrow config` add.
#ifndef OVERTHROW_TOOLS_TOOLCHAIN_FLAGS_H
#define OVERTHROW_TOOLS_TOOLCHAIN_FLAGS_H

#include <string>
#include <vector>

namespace ot {

using Arguments = std::vector<std::string>;

inline void append(Arguments &To, const Arguments &More) {
  To.insert(To.end(), More.begin(), More.end());
}

/// Asking for remarks makes clang track lines without emitting debug sections.
/// A later -Rpass= replaces this one, and has the same effect.
inline constexpr const char *TrackLinesFlag = "-Rpass=overthrow-no-such-pass";

Arguments pluginFlags();
Arguments includeFlags();
/// What clang's target `Triple` needs beyond clang's own defaults.
Arguments targetDefaults(const std::string &Triple);

/// What `overthrow config` prints for --cflags and for --ldflags.
Arguments compileFlags();
Arguments linkFlags();

struct ExecutableTraits {
  bool IsStatic = false;
  bool HasCxxLibrary = false;
  /// The symbols that the user gives to the linker's --wrap.
  Arguments Mocked;
};

/// Link flags go after the user's inputs. A preceding -x does not affect them.
/// `Target` names a cross-built runtime, and is empty for the host's.
Arguments executableLinkFlags(const ExecutableTraits &Traits,
                              const std::string &Target);
Arguments sharedLibraryLinkFlags(const std::string &Target, bool UsesLld);

/// Lets instrumented objects that never allocate link without the runtime.
Arguments freestandingLinkFlags();

/// Keeps clang from warning about `Flags` in a step that has no use for them.
Arguments withoutUnusedWarnings(const Arguments &Flags);

} // namespace ot

#endif
