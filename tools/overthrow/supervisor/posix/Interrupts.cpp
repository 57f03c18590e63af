#include "supervisor/Interrupts.h"

#include "support/Descriptor.h"

#include <atomic>
#include <cerrno>
#include <csignal>
#include <map>

namespace ot {

static std::atomic<int> Latest;
static std::atomic<unsigned> Count;
static std::atomic<bool> FromTerminal;
static std::map<int, struct sigaction> FirstActions;

static const Pipe &wakeupPipe() {
  static const Pipe Wakeup;
  return Wakeup;
}

static void onInterrupt(int Number, siginfo_t *Info, void *) {
  int Saved = errno;
  FromTerminal = Info->si_code > 0;
  Latest = Number;
  if (Count++ == 0)
    writeAll(wakeupPipe().Writer.get(), "!");
  errno = Saved;
}

void catchInterrupts() {
  wakeupPipe();
  struct sigaction Action = {};
  Action.sa_sigaction = onInterrupt;
  Action.sa_flags = SA_SIGINFO | SA_RESTART;
  for (int Number : {SIGINT, SIGTERM, SIGHUP}) {
    sigaction(Number, &Action, &FirstActions[Number]);
    // As under nohup.
    if (Number == SIGHUP && FirstActions[Number].sa_handler == SIG_IGN)
      std::signal(Number, SIG_IGN);
  }
  Action = {};
  Action.sa_handler = SIG_IGN;
  for (int Number : {SIGPIPE, SIGXFSZ})
    sigaction(Number, &Action, &FirstActions[Number]);
}

void restoreSignalActions() {
  for (const auto &[Number, Action] : FirstActions)
    sigaction(Number, &Action, nullptr);
}

int interruption() { return Latest; }
unsigned interruptionCount() { return Count; }
bool interruptedByTerminal() { return FromTerminal; }
int interruptDescriptor() { return wakeupPipe().Reader.get(); }

} // namespace ot
