#ifndef OT_PROJECT_BUILDSYSTEM_H
#define OT_PROJECT_BUILDSYSTEM_H

#include "project/BuildFolder.h"

namespace ot {

struct BuildSystem {
  const char *Name;
  /// A project has one of these in its top folder.
  Words Files;
  void (*Configure)(const BuildFolder &, const Words &Arguments);
  /// Builds the tests too, and returns the command that runs them.
  Words (*Build)(const BuildFolder &, const Words &Arguments);
};

extern const BuildSystem Autotools, CMake, Make, Meson;

/// The one that is named, or else the first that the project has.
const BuildSystem &findBuildSystem(const std::filesystem::path &Source,
                                   const std::string &Name);

/// For the build systems' own files.
Words joined(Words First, const Words &Second);
/// Whether a project's option looks like the one that has its tests built.
bool enablesTests(const std::string &Option);
inline constexpr const char *BuildAdvice =
    "Check that the project builds with clang and that what it needs is "
    "installed. Or build it yourself with "
    "overthrow-cc, and give its test command to overthrow sweep.";

} // namespace ot

#endif
