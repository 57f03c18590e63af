// Writes the text of a guarantee's result.
#ifndef OT_GUARANTEE_VERDICT_H
#define OT_GUARANTEE_VERDICT_H

#include "guarantee/Interface.h"
#include "guarantee/Trial.h"

namespace __ot {

class Verdict {
public:
  explicit Verdict(ot_guarantee_result &Result) : Result(Result) {}

  /// What does not fit is cut.
  __attribute__((format(printf, 2, 3))) void addLine(const char *Format, ...);
  void addFailure(uint32_t Number, uint32_t Count, bool Persists,
                  const FailedAllocation &Failed);
  void addSuccess(bool IsStrong, uint32_t Unfailable);
  void addLeak(const Survivors &Lost);
  /// Long descriptions are shown from near their first difference.
  void addDifference(const char *Expected, const char *Found);

private:
  void addStack(const uintptr_t *Frames, unsigned Depth);

  ot_guarantee_result &Result;
};

} // namespace __ot

#endif
