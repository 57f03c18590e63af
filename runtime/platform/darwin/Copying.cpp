#include "platform/Copying.h"

#include <csignal>
#include <fcntl.h>
#include <unistd.h>

namespace __ot {

bool notifyTool(const char *Path) {
  // With no supervisor to read it, this fails instead of waiting for one.
  int Pipe = open(Path, O_WRONLY | O_NONBLOCK | O_CLOEXEC);
  if (Pipe < 0)
    return false;
  bool Sent = write(Pipe, "!", 1) == 1;
  close(Pipe);
  return Sent;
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
