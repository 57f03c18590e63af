#include "trials/Ending.h"

#include "channel/Channel.h"
#include "checks/Leaks.h"
#include "checks/Quarantine.h"
#include "checks/Resources.h"
#include "core/Profile.h"
#include "core/Site.h"
#include "core/State.h"
#include "platform/Copying.h"
#include "platform/Process.h"
#include "platform/Signals.h"
#include "stack/Places.h"
#include "support/Errno.h"
#include "support/System.h"

#include <cstdio>
#include <cstring>

namespace __ot {

using protocol::ExitKind;

static std::atomic<bool> Finished;
static __thread bool HasExited;
static __thread ExitKind How;
/// Some systems do not tell an exit handler the status.
static __thread int ExitStatus;
/// Where the live part of the stack begins; zero once main has returned.
static __thread uintptr_t LiveStack;

static bool isListening() {
  isWatching();
  return Process.Supervised && isAnnouncedProcess();
}

static void recordExit(ExitKind Way, int Status, Frame From, ot_site Site) {
  ConfinementBypass Bypass;
  HasExited = true;
  How = Way;
  ExitStatus = Status;
  protocol::ExitFacts Facts{Way, static_cast<uint8_t>(Status), false};
  if (Way == ExitKind::MainReturned || Way == ExitKind::TestEnded) {
    appendRecord(Facts);
    return;
  }
  Facts.InSignalHandler = isInSignalHandler(From);
  appendRecord(Facts, CapturedPlace(From, Site));
}

OT_NOINLINE void noteExitCall(int Status, ot_site Site) {
  if (!isListening())
    return;
  RecursionGuard InRuntime;
  ErrnoSaver SavedErrno;
  LiveStack = OT_CALLER.Fp - SavedRegistersSize;
  bool InMain = functionOf(Site) == "main";
  recordExit(InMain ? ExitKind::ExitInMain : ExitKind::ExitBelowMain, Status,
             OT_CALLER, Site);
}

void passTestEnd() { appendRecord(protocol::ReturnFacts{true, false, 0}); }

void endWithTest(bool Failed, uintptr_t Live) {
  {
    RecursionGuard InRuntime;
    LiveStack = Live;
    recordExit(ExitKind::TestEnded, Failed, {}, nullptr);
  }
  finishAtExit(Failed);
  // For those who watch a replay. Other streams may lead to files.
  fflush(stdout);
  saveProfile();
  exitAtOnce(Failed);
}

static OT_NOINLINE void finish(int Status) {
  if (!HasExited) {
    bool Returned = isExitFromStartupCode();
    LiveStack = Returned ? 0 : OT_CALLER.Sp;
    recordExit(Returned ? ExitKind::MainReturned : ExitKind::ExitBelowMain,
               Status, OT_CALLER, nullptr);
  }
  bool GaveUp = How == ExitKind::ExitBelowMain && ExitStatus != 0;
  if (Process.Poisoning)
    checkAllBlocks();
  if (Process.TracksResources && !GaveUp)
    recordUnreleased();
  // The C library's pointer into the last text would keep that block reachable.
  static char Nothing[1];
  [[maybe_unused]] char *None = strtok(Nothing, "");
  const char *WhyUnchecked = GaveUp ? nullptr : recordLeaks(LiveStack);
  appendRecord(protocol::CheckedFacts{}, {nullptr, 0, WhyUnchecked});
}

void finishAtExit(int Status) {
  // A signal handler may exit while its thread holds one of the locks.
  if (ThisThread.InRuntime || !isListening() || Finished.exchange(true))
    return;
  RecursionGuard InRuntime;
  ConfinementBypass Bypass;
  __builtin_unwind_init();
  finish(Status);
}

} // namespace __ot
