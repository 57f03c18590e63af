// The thread's policy while a guarantee is checked. It fails one allocation of
// an operation, and knows the blocks of a trial by their numbers.
#ifndef OT_GUARANTEE_TRIAL_H
#define OT_GUARANTEE_TRIAL_H

#include "core/Storage.h"
#include "injection/FailurePolicy.h"

namespace __ot {

/// The numbers of allocations, in rising order.
using BlockNumbers = Array<uint32_t>;

struct FailedAllocation {
  const char *Name;
  size_t Size;
  ot_site Site;
  /// In the protocol's form.
  uintptr_t Frames[24];
  unsigned Depth;
};

struct AllocationCounts {
  uint32_t Failable;
  /// Those of code that is not instrumented, but for the C library's own.
  uint32_t Unfailable;
};

class GuaranteePolicy final : public FailurePolicy {
public:
  /// Fails that allocation, counting from now, and so many after it. With 0 it
  /// only counts.
  void aim(uint32_t Number, uint32_t More) {
    Target = Number;
    Last = Number ? Number + More : 0;
    Counts = {};
  }

  /// Returns the allocations since `aim`.
  AllocationCounts disarm() {
    Target = Last = 0;
    return Counts;
  }

  const FailedAllocation &failed() const { return Failed; }

  /// Where to list allocations, or null.
  BlockNumbers *Listed = nullptr;

private:
  const Failure *onAllocation(const Call &Info, Context &,
                              uint64_t Number) const override;
  const Failure *onOwnAllocation(const Call &) const override;
  void onUnfailable(const Context &Origin) const override;
  void record(const Call &Info, Context &) const override;

  uint32_t Target = 0, Last = 0;
  mutable AllocationCounts Counts{};
  mutable FailedAllocation Failed{};
};

struct Survivors {
  size_t Blocks, Bytes;
  /// Of the earliest.
  Label First;
};

/// Those of the blocks that are still allocated.
Survivors survivorsOf(const BlockNumbers &Numbers);

} // namespace __ot

#endif
