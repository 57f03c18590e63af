#include "injection/Activation.h"

#define OVERTHROWER_API __attribute__((visibility("default")))
#include "overthrower.h"

#include "channel/Channel.h"
#include "checks/Unfreed.h"
#include "core/State.h"
#include "heap/Blocks.h"
#include "injection/FailurePolicy.h"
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

void activateOverthrower() {
  prepareThread();
  RecursionGuard InRuntime;
  ErrnoSaver SavedErrno;
  if (!Process.Started || !openBlockTable()) {
    printLine("overthrow: warning: cannot activate: %s",
              Process.Started ? "out of memory" : "libc has not started yet");
    return;
  }
  if (isDormant()) {
    // A thread may have added a block just as the last activation ended.
    forgetCountedBlocks();
    noticeModuleChanges();
  }
  ProcessPolicy->onActivate(/*PrintSettings=*/true);
  if (Process.Activation.exchange(Region::Inside) == Region::NeverEntered &&
      Process.Supervised)
    appendRecord(protocol::ActivationFacts{});
  setDormant(false);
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
  setDormant(!Process.AlwaysAccounting);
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
