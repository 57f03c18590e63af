// What operator new asks of the C++ library after a failure. runNewHandler
// returns false if there is no handler, or if it gives up.
#ifndef OT_PLATFORM_NEWHANDLER_H
#define OT_PLATFORM_NEWHANDLER_H

#include <cstddef>

#ifdef OT_MICROSOFT_ABI

namespace __ot {
bool runNewHandler(size_t Size);
[[noreturn]] void throwBadAlloc();
} // namespace __ot

#else

#include "support/Compiler.h"

#include <new>

namespace __ot {

OT_INLINE bool runNewHandler(size_t) {
  std::new_handler Handler = std::get_new_handler();
  if (Handler)
    Handler();
  return Handler;
}

[[noreturn]] OT_INLINE void throwBadAlloc() { throw std::bad_alloc(); }

} // namespace __ot

#endif
#endif
