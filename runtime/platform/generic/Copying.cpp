// For systems on which a copy could not be kept from outside effects, so that
// every point is rerun.
#include "platform/Copying.h"

#include "platform/Threads.h"

namespace __ot {

bool detail::IsCopy, detail::HasSharedPages;
volatile char detail::CallsAreChecked;
protocol::Obstacle obstacleToCopying(const void *) {
  return protocol::Obstacle::Unsupported;
}
int copyProcess() { return -1; }
int awaitCopy(int, std::atomic<int32_t> &) { return 0; }
void confineCopy(const Confinement &) {}

// They have no public way to wait on a word that another process changes.
void awaitChange(const void *Word, uint32_t From) {
  while (__atomic_load_n(static_cast<const uint32_t *>(Word),
                         __ATOMIC_ACQUIRE) == From)
    yieldProcessor(/*Sleep=*/true);
}

} // namespace __ot
