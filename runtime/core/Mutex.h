#ifndef OT_CORE_MUTEX_H
#define OT_CORE_MUTEX_H

#include "platform/Threads.h"
#include "support/Compiler.h"

#include <atomic>

namespace __ot {

/// A one-byte spin lock that is valid when zero. Take it through Lock, and only
/// under a RecursionGuard, so that no signal handler tries to take it again.
class Mutex {
public:
  /// Returns whether the caller has to unlock.
  OT_INLINE bool lock() {
    if (isSingleThreaded())
      return false;
    return OT_LIKELY(!Held.exchange(true, std::memory_order_acquire)) ||
           lockSlowly();
  }
  void unlock() { Held.store(false, std::memory_order_release); }

private:
  bool lockSlowly();

  std::atomic<bool> Held{false};
};

class Lock {
public:
  OT_INLINE explicit Lock(Mutex &Guarded)
      : Guarded(Guarded), Owned(Guarded.lock()) {}
  Lock(const Lock &) = delete;
  Lock &operator=(const Lock &) = delete;
  OT_INLINE ~Lock() {
    if (Owned)
      Guarded.unlock();
  }

private:
  Mutex &Guarded;
  bool Owned;
};

/// Each owner of mutexes offers a function that hands them all to one of these,
/// outermost first, so that they can be held across a fork.
using MutexVisitor = void (*)(Mutex &);

} // namespace __ot

#endif
