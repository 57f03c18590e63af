// The call of one of the program's own allocators that is being failed. It
// fails as it would in earnest: it finds no room, and can get no more. Needs a
// RecursionGuard.
#ifndef OT_INJECTION_SHORTAGE_H
#define OT_INJECTION_SHORTAGE_H

#include "core/State.h"

namespace __ot {

/// `Inside` is the frame of the allocator, which is never inlined.
void beginShortage(Frame Inside);
bool isStillInShortage(Frame At);

OT_INLINE bool isInShortage(Frame At) {
  return OT_UNLIKELY(ThisThread.ShortCall.Pc) && isStillInShortage(At);
}

} // namespace __ot

#endif
