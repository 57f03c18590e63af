// Starting the runtime, and keeping it whole across fork.
#include "backstop/Backstop.h"
#include "channel/Channel.h"
#include "checks/Crashes.h"
#include "checks/Hangs.h"
#include "checks/Resources.h"
#include "checks/Sanitizers.h"
#include "core/ModuleList.h"
#include "core/Numbers.h"
#include "core/State.h"
#include "core/Storage.h"
#include "heap/Blocks.h"
#include "heap/Mappings.h"
#include "hooks/HookTable.h"
#include "injection/Activation.h"
#include "injection/Plan.h"
#include "injection/Rules.h"
#include "injection/Strategy.h"
#include "options/BuiltFeatures.h"
#include "options/Features.h"
#include "options/Options.h"
#include "platform/Modules.h"
#include "platform/Process.h"
#include "platform/Signals.h"
#include "stack/Contexts.h"
#include "support/Errno.h"
#include "trace/Log.h"
#include "trials/Ending.h"
#include "trials/Scopes.h"

#include <pthread.h>

const char OT_ABI_SYMBOL = OT_ABI_VERSION;

namespace __ot {

ProcessState Process;
__thread ThreadState ThisThread;

// Weak references pull nothing out of an archive, so these stand in for them.
__attribute__((used)) static const void *const Members[] = {
    &__ot_hooks, reinterpret_cast<const void *>(&activateFromStart)};

static void visitAllMutexes(MutexVisitor Visit) {
  Visit(rulesMutex());
  visitStrategyMutexes(Visit);
  visitModuleMutexes(Visit);
  visitContextMutexes(Visit);
  visitMappingMutexes(Visit);
  visitBlockMutexes(Visit);
  visitStorageMutexes(Visit);
}

static void beforeFork() {
  BusyScope Busy;
  if (!isSingleThreaded()) {
    visitAllMutexes([](Mutex &Each) { Each.lock(); });
    ThisThread.HoldsAllLocks = true;
  }
  if (Process.Supervised)
    nameNextChild();
}

static void afterFork() {
  if (ThisThread.HoldsAllLocks)
    visitAllMutexes([](Mutex &Each) { Each.unlock(); });
  ThisThread.HoldsAllLocks = false;
}

static void afterForkInChild() {
  BusyScope Busy;
  afterFork();
  markInheritedNumbers();
  forgetResources();
  if (Process.Supervised) {
    announceChild();
    recordCurrentTest();
  }
}

static void startSupervised() {
  Process.Supervised = Process.AlwaysAwake = true;
  Process.Swept = runConfig().Kind != protocol::Mode::Run;
  if (Process.Swept)
    Process.StackDepth = protocol::MaxFrames;
  Process.Intercepting = Process.Swept && runConfig().Named[0];
  Process.Poisoning =
      Process.Swept && Process.Accounts == protocol::Backstop::Live;
  noticeModuleChanges();
  announceProcess();
  watchForCrashes();
  relaySanitizerReports();
  if (Process.Swept)
    return answerWhereStuck();
  loadPlan();
  Process.Intercepting = hasPlan();
  activateFromStart();
}

/// Looking up a symbol frees the text of a pending dlerror, which the caller
/// may be using. There is none before the first allocation.
static void lookUpSymbols() {
  static std::atomic<bool> Done;
  if (Done.exchange(true))
    return;
  findRealAllocator();
  Process.Accounts = probeBackstop();
  lookUpThreadLayout();
}

static void start() {
  static std::atomic<bool> Claimed;
  lookUpSymbols();
  if (!hasEnvironment() || !canListModules() || Claimed.exchange(true))
    return;
  readOptions();
  Process.StackDepth = Options.StackDepth;
  pthread_atfork(beforeFork, afterFork, afterForkInChild);
  if (isProcessRuntime() && openChannel() && openBlockTable())
    startSupervised();
  openTraceLog();
  turnOn(builtFeatures());
  setDormant(!Process.AlwaysAwake);
  Process.Started = true;
}

bool prepareThread() {
  BusyScope Busy;
  KeepErrno Keep;
  if (!Process.Started)
    start();
  if (!Process.Started)
    return false;
  ThisThread.Prepared = true;
  if (Process.Supervised)
    giveThreadSignalStack();
  return !isDormant();
}

__attribute__((constructor(101))) static void startAtLatest() {
  isWatching();
  BusyScope Busy;
  finishPlan();
}

// Destructors run inside an exit handler, so one that is registered now runs
// after the last of them, in every module.
__attribute__((destructor(101))) static void awaitEnd() {
  BusyScope Busy;
  if (!isDormant())
    runAtExit([](int Status) {
      deactivateAtExit();
      finishAtExit(Status);
    });
}

} // namespace __ot
