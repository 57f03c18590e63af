// What a CMake, Meson or Automake build folder says of its programs.
#ifndef OT_SUITE_BUILDTARGETS_H
#define OT_SUITE_BUILDTARGETS_H

#include "symbols/TestCode.h"

#include <functional>
#include <optional>

namespace ot {

/// The folder above the program that has the file; empty if there is none.
std::string folderWith(const std::string &Program, const char *File);

/// Those of the sources that the build uses for nothing but test programs.
/// `Programs` says of each whether the suite ever starts it with no arguments.
std::set<std::string>
findTestSources(const std::map<std::string, bool> &Programs,
                const SourceList &Sources);

/// Runs a helper, which may look at its files before they are put back. Returns
/// its output if it succeeds.
std::optional<std::string>
runAndUndo(const std::vector<std::string> &Command,
           const std::function<void()> &Inspect = {});

} // namespace ot

#endif
