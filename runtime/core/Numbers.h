// The count of allocations, which numbers blocks and drives the strategies.
// It never goes back; an activation notes where it stood. Thread-safe.
#ifndef OT_CORE_NUMBERS_H
#define OT_CORE_NUMBERS_H

#include "core/State.h"
#include "platform/Threads.h"

namespace __ot {

namespace detail {
struct alignas(64) Numbers {
  std::atomic<uint64_t> AtActivation;
  std::atomic<uint64_t> AtFork;
  alignas(64) std::atomic<uint64_t> Latest;
};
inline OT_HIDDEN Numbers Count;
} // namespace detail

/// Unless `Exact`, threads take numbers in batches and so never wait for each
/// other; the numbers are then unique, with gaps.
OT_INLINE uint64_t takeNumber(bool Exact) {
  using detail::Count;
  constexpr auto Relaxed = std::memory_order_relaxed;
  if (isSingleThreaded()) {
    uint64_t Number = Count.Latest.load(Relaxed) + 1;
    Count.Latest.store(Number, Relaxed);
    return Number;
  }
  if (Exact)
    return Count.Latest.fetch_add(1, Relaxed) + 1;
  ThreadState &Thread = ThisThread;
  if (OT_UNLIKELY(Thread.LastNumber == Thread.NumbersEnd ||
                  Thread.LastNumber < Count.AtActivation.load(Relaxed))) {
    constexpr uint64_t Batch = 1024;
    Thread.LastNumber = Count.Latest.fetch_add(Batch, Relaxed);
    Thread.NumbersEnd = Thread.LastNumber + Batch;
  }
  return ++Thread.LastNumber;
}

/// For a block whose allocation does not count.
inline uint64_t peekNumber() {
  return detail::Count.Latest.load(std::memory_order_relaxed) + 1;
}

inline void restartCount() {
  detail::Count.AtActivation = detail::Count.Latest.load();
}

inline uint64_t sinceActivation(uint64_t Number) {
  return Number - detail::Count.AtActivation.load(std::memory_order_relaxed);
}

/// In a child of fork. Only its own blocks are its leaks.
inline void markInheritedNumbers() {
  detail::Count.AtFork = ++detail::Count.Latest;
  ++detail::Count.AtActivation;
  ThisThread.NumbersEnd = ThisThread.LastNumber;
}

inline bool isInherited(uint32_t Number) {
  uint64_t AtFork = detail::Count.AtFork;
  return AtFork && static_cast<int32_t>(Number - AtFork) <= 0;
}

} // namespace __ot

#endif
