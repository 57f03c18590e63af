// What a CMake or Meson build folder says of its programs.
#ifndef OT_SUITE_BUILDTARGETS_H
#define OT_SUITE_BUILDTARGETS_H

#include "symbols/TestCode.h"

#include <functional>
#include <optional>

namespace ot {

/// The folder above the program that has the file; empty if there is none.
std::string folderWith(const std::string &Program, const char *File);

/// Those of the sources that are compiled for nothing but programs which are
/// not installed.
std::set<std::string> findTestSources(const std::set<std::string> &Programs,
                                      const SourceList &Sources);

/// Runs a helper, which may look at its files before they are put back. Returns
/// its output if it succeeds.
std::optional<std::string>
runAndUndo(const std::vector<std::string> &Command,
           const std::function<void()> &Inspect = {});

} // namespace ot

#endif
