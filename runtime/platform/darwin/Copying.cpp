#include "platform/Copying.h"

#include "platform/Threads.h"

#include <csignal>
#include <fcntl.h>
#include <unistd.h>

namespace __ot {

// A copy could not be kept from outside effects, so every point is rerun.
bool detail::IsCopy, detail::HasSharedPages;
volatile char detail::CallsAreChecked;
protocol::Obstacle obstacleToCopying(const void *) {
  return protocol::Obstacle::Unsupported;
}
int copyProcess() { return -1; }
int awaitCopy(int, std::atomic<int32_t> &) { return 0; }
void confineCopy(const Confinement &) {}

bool notifyTool(const char *Path) {
  // With no supervisor to read it, this fails instead of waiting for one.
  int Pipe = open(Path, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
  if (Pipe < 0)
    return false;
  bool Sent = write(Pipe, "!", 1) == 1;
  close(Pipe);
  return Sent;
}

// There is no public way to wait on a word before macOS 14.4.
void awaitChange(const void *Word, uint32_t From) {
  while (__atomic_load_n(static_cast<const uint32_t *>(Word),
                         __ATOMIC_ACQUIRE) == From)
    yieldProcessor(/*Sleep=*/true);
}

SignalBlocker::SignalBlocker() {
  sigset_t All = ~0U, Old = 0;
  pthread_sigmask(SIG_SETMASK, &All, &Old);
  Before = Old;
}

SignalBlocker::~SignalBlocker() {
  sigset_t Old = Before;
  pthread_sigmask(SIG_SETMASK, &Old, nullptr);
}

} // namespace __ot
