#include "injection/Activation.h"

#define OVERTHROWER_API __attribute__((visibility("default")))
#include "overthrower.h"

#include "channel/Channel.h"
#include "checks/Unfreed.h"
#include "core/State.h"
#include "heap/Blocks.h"
#include "injection/StrategyPolicy.h"
#include "stack/Contexts.h"
#include "support/Errno.h"
#include "support/Print.h"

using namespace __ot;

void __ot::deactivateAtExit() {
  if (!inRegion())
    return;
  printLine("overthrow: warning: the program exits while active; deactivating");
  deactivateOverthrower();
}

/// Under the strategy's mutex.
static unsigned Accountants;

bool __ot::beginAccounting() {
  prepareThread();
  RecursionGuard InRuntime;
  if (!Process.Started || !openBlockTable())
    return false;
  if (isDormant())
    noticeModuleChanges();
  Lock Guard(strategyMutex());
  // A thread may have added a block just as the accounts were last closed.
  if (isDormant())
    forgetCountedBlocks();
  ++Accountants;
  setDormant(false);
  return true;
}

void __ot::endAccounting() {
  RecursionGuard InRuntime;
  Lock Guard(strategyMutex());
  if (--Accountants == 0)
    setDormant(!Process.AlwaysAccounting);
}

void activateOverthrower() {
  ErrnoSaver SavedErrno;
  if (!beginAccounting()) {
    printLine("overthrow: warning: cannot activate: %s",
              Process.Started ? "out of memory" : "libc has not started yet");
    return;
  }
  RecursionGuard InRuntime;
  ProcessPolicy->onActivate(/*PrintSettings=*/true);
  Region Before = Process.Activation.exchange(Region::Inside);
  if (Before == Region::NeverEntered && Process.Supervised)
    appendRecord(protocol::ActivationFacts{});
  if (Before == Region::Inside)
    endAccounting();
}

unsigned deactivateOverthrower() {
  RecursionGuard InRuntime;
  ErrnoSaver SavedErrno;
  ThisThread.PauseDepth = 0;
  Region Expected = Region::Inside;
  if (!Process.Activation.compare_exchange_strong(Expected, Region::Left))
    return 0;
  ProcessPolicy->onDeactivate();
  unsigned Count = listCountedBlocks();
  endAccounting();
  forgetCountedBlocks();
  return Count;
}

void pauseOverthrower(unsigned Count) {
  if (ThisThread.PauseDepth == MaxPauses)
    printLine("overthrow: warning: pauseOverthrower nests more than %u deep; "
              "replacing the innermost pause",
              MaxPauses);
  else
    ++ThisThread.PauseDepth;
  ThisThread.Pauses[ThisThread.PauseDepth - 1] = {Count == 0, Count};
}

void resumeOverthrower() {
  if (ThisThread.PauseDepth)
    --ThisThread.PauseDepth;
  else
    printLine("overthrow: warning: resumeOverthrower without a pause");
}
