// The little that the wrappers must know about clang's options.
#ifndef OVERTHROW_TOOLS_WRAPPER_CLANGOPTIONS_H
#define OVERTHROW_TOOLS_WRAPPER_CLANGOPTIONS_H

#include <string_view>

namespace ot {

/// The next argument is this option's value, whatever it looks like.
bool takesSeparateValue(std::string_view Option);

bool stopsBeforeLinking(std::string_view Option);

/// Clang runs the linker for this option even without an input file.
bool isLinkerInput(std::string_view Option);

bool isDebugOption(std::string_view Option);
bool turnsDebugInfoOn(std::string_view Option);
bool turnsDebugInfoOff(std::string_view Option);

} // namespace ot

#endif
