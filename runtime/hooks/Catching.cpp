// An archive member of its own, so that C programs need no C++ library.
#include "hooks/Catching.h"

#include <new>

bool __ot::runCatchingBadAlloc(ot_harness Harness, const uint8_t *Data,
                               size_t Size, const volatile bool &HasFailed) {
  try {
    Harness(Data, Size);
    return true;
  } catch (const std::bad_alloc &) {
    if (!HasFailed)
      throw;
    return false;
  }
}
