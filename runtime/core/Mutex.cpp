#include "core/Mutex.h"

#include "core/State.h"

bool __ot::Mutex::lockSlowly() {
  // Other fork handlers may allocate while their thread holds every lock.
  if (ThisThread.HoldsAllLocks)
    return false;
  for (unsigned Tries = 0;; ++Tries) {
    if (!Held.load(std::memory_order_relaxed) &&
        !Held.exchange(true, std::memory_order_acquire))
      return true;
    if (Tries > 200)
      yieldProcessor(/*Sleep=*/Tries > 300);
  }
}
