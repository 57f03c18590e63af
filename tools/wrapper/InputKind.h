#ifndef OVERTHROW_TOOLS_WRAPPER_INPUTKIND_H
#define OVERTHROW_TOOLS_WRAPPER_INPUTKIND_H

#include <string_view>

namespace ot {

enum class InputKind {
  Source,
  /// Is precompiled, and never reaches the linker.
  Header,
  Assembly,
  LinkerInput
};

/// What clang takes `File` for. `Language` is the value of the last -x before
/// it, or "none".
InputKind classifyInput(std::string_view File, std::string_view Language);

} // namespace ot

#endif
