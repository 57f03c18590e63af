#ifndef OT_TRIGGERS_RANDOM_H
#define OT_TRIGGERS_RANDOM_H

#include <cstdint>

namespace __ot {

/// The numbers that glibc's rand() gives after srand(), on any C library and on
/// private state: a lagged Fibonacci generator, x[n] = x[n-3] + x[n-31].
class RandSequence {
public:
  void seed(uint32_t Seed) {
    constexpr int64_t Modulus = INT32_MAX;
    int64_t Value = static_cast<int32_t>(Seed ? Seed : 1);
    for (uint32_t &Each : History) {
      Each = Value;
      Value = (Value * 16807 % Modulus + Modulus) % Modulus;
    }
    Oldest = ShortLag;
    for (unsigned I = 0; I < 10 * LongLag; ++I)
      next();
  }

  uint32_t next() {
    uint32_t Sum = History[Oldest] +=
        History[(Oldest + LongLag - ShortLag) % LongLag];
    Oldest = (Oldest + 1) % LongLag;
    return Sum >> 1;
  }

private:
  static constexpr unsigned ShortLag = 3, LongLag = 31;

  uint32_t History[LongLag] = {};
  unsigned Oldest = 0;
};

} // namespace __ot

#endif
