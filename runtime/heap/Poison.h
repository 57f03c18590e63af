// In a sweep, fresh blocks are filled with one pattern and freed ones with
// another, so that unset members and stale pointers show. As pointers, both
// patterns are addresses that no processor has.
#ifndef OT_HEAP_POISON_H
#define OT_HEAP_POISON_H

#include "overthrow/protocol.h"

namespace __ot {

constexpr uint8_t FreshByte = 0xcb;
constexpr uint8_t FreedByte = 0xdd;
/// Beyond this, a block's pages stay untouched.
constexpr size_t MaxPoisoned = 64 << 10;

/// Allows for a member's offset having been added.
constexpr protocol::Pattern patternOf(uint64_t Word) {
  constexpr uint64_t Bytes = 0x0101010101;
  return Word >> 24 == FreshByte * Bytes   ? protocol::Pattern::Fresh
         : Word >> 24 == FreedByte * Bytes ? protocol::Pattern::Freed
                                           : protocol::Pattern::None;
}

void fillFresh(void *Block, size_t From = 0);
} // namespace __ot

#endif
