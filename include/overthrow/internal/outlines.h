// Where each of the user's functions lies, and whom it calls. The pass records
// it, and --changed-since reads it.
#ifndef OVERTHROW_INTERNAL_OUTLINES_H
#define OVERTHROW_INTERNAL_OUTLINES_H

#include <cstdint>

/// 32-bit words: each FunctionOutline is followed by its OutlinedCalls.
#define OT_OUTLINE_SECTION "ot_outlines"

namespace __ot {

/// A call through a pointer goes to this name. An outline that bears it calls
/// the functions whose addresses are taken.
inline constexpr uint32_t AnyPointer = 0;

/// Names are markHash values: of the symbol, and of the file without folders.
struct FunctionOutline {
  uint32_t Name, File, FirstLine, LastLine, CallCount;
};

struct OutlinedCall {
  uint32_t Callee, Line;
};

} // namespace __ot

#endif
