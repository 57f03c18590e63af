#include "support/System.h"

#include <cerrno>

const char *ot::errorSymbol(int Number) {
  static constexpr std::pair<int, const char *> Symbols[] = {
#include "ErrorSymbols.inc"
  };
  for (const auto &[Value, Symbol] : Symbols)
    if (Value == Number)
      return Symbol;
  return nullptr;
}
