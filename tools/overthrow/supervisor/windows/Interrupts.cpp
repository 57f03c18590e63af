#include "supervisor/Interrupts.h"

#include "support/windows/Win32.h"

#include <atomic>
#include <csignal>

namespace ot {

static std::atomic<int> Latest;
static std::atomic<unsigned> Count;

static const Pipe &wakeupPipe() {
  static const Pipe Wakeup;
  return Wakeup;
}

static BOOL WINAPI onConsoleEvent(DWORD Event) {
  bool IsKey = Event == CTRL_C_EVENT || Event == CTRL_BREAK_EVENT;
  Latest = IsKey ? SIGINT : SIGTERM;
  if (Count++ == 0)
    writeAll(wakeupPipe().Writer.get(), "!");
  // When the console closes, the process ends as soon as this returns.
  if (!IsKey)
    Sleep(INFINITE);
  return TRUE;
}

void catchInterrupts() {
  wakeupPipe();
  SetConsoleCtrlHandler(onConsoleEvent, TRUE);
}

int interruption() { return Latest; }
unsigned interruptionCount() { return Count; }
bool interruptedByTerminal() { return Latest == SIGINT; }
int interruptDescriptor() { return wakeupPipe().Reader.get(); }

} // namespace ot
