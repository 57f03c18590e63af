#ifndef OVERTHROW_TOOLS_WRAPPER_INPUTKIND_H
#define OVERTHROW_TOOLS_WRAPPER_INPUTKIND_H

#include <string_view>

namespace ot {

enum class InputKind {
  Source,
  /// Clang precompiles it, and does not link the result.
  Header,
  Assembly,
  LinkerInput
};

/// How clang treats `File`. `Language` is the value of the last -x before
/// it, or "none".
InputKind classifyInput(std::string_view File, std::string_view Language);

} // namespace ot

#endif
