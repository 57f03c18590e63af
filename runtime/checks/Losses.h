// The leaked blocks that autofree has released, summed by context. It takes no
// lock, so it stays whole across fork. Needs a RecursionGuard.
#ifndef OT_CHECKS_LOSSES_H
#define OT_CHECKS_LOSSES_H

#include "checks/Reachability.h"

namespace __ot {

struct Loss {
  struct Sum {
    std::atomic<uint64_t> Blocks, Bytes;

    /// Returns whether this is the first block.
    bool add(size_t Size) {
      Bytes += Size;
      return Blocks++ == 0;
    }
    void clear() { Blocks = Bytes = 0; }
  };

  /// Stands for them all in reports. It has no address.
  ScannedBlock First;
  Sum All;
  /// Those that deactivateOverthrower counts, and the first one's number.
  Sum Counted;
  std::atomic<uint32_t> FirstCounted;
};

enum class LossStatus : uint8_t { NoMemory, KnownSite, NewSite };

LossStatus addLoss(const Label &Tag, size_t Size, ot_site Site);
void visitLosses(FunctionRef<void(Loss &)> Visit);

} // namespace __ot

#endif
