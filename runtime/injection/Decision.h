// Labels an allocation and, if it may fail at all, asks the policy. Needs a
// RecursionGuard.
#ifndef OT_INJECTION_DECISION_H
#define OT_INJECTION_DECISION_H

#include "core/Numbers.h"
#include "injection/FailurePolicy.h"

namespace __ot {

struct Decision {
  Label Tag;
  bool Fails;
};

/// Mocks often end with a longjmp, after which calls may come from deeper down.
bool hasLeftMock(Frame From);

OT_INLINE bool isInnerCall(const Call &Info) {
  if (OT_LIKELY(!ThisThread.OuterStack))
    return false;
  // A longjmp may have left the outer call.
  if (Info.Caller.Sp >= ThisThread.OuterStack ||
      (ThisThread.MockCaller && hasLeftMock(Info.Caller)))
    ThisThread.OuterStack = 0;
  return ThisThread.OuterStack;
}

/// After a decision to fail: sets errno, and gives the result.
void *failAllocation(void *Usual = nullptr);

Decision decideInFull(Call Info, Family Kind);
/// For a block that a library has already got.
Label labelUnfailable(const Call &Info);

OT_INLINE Decision decide(const Call &Info, Family Kind) {
  if (OT_LIKELY(OnlyAccounting.load(std::memory_order_relaxed) && Info.Site &&
                Info.Size && !ThisThread.PauseDepth && !ThisThread.Policy &&
                !ThisThread.OuterStack))
    return {{contextOf(Info), static_cast<uint32_t>(takeNumber(false)), Kind,
             Owner::Program, inRegion(), false},
            false};
  return decideInFull(Info, Kind);
}

} // namespace __ot

#endif
