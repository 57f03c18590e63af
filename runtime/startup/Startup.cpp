// Starting the runtime, and keeping it whole across fork.
#include "backstop/Backstop.h"
#include "backstop/CxxCalls.h"
#include "backstop/StartCalls.h"
#include "channel/Channel.h"
#include "checks/Crashes.h"
#include "checks/Probes.h"
#include "checks/Resources.h"
#include "checks/Sanitizers.h"
#include "checks/StalePointers.h"
#include "core/ModuleList.h"
#include "core/Numbers.h"
#include "core/State.h"
#include "core/Storage.h"
#include "guarantee/Interface.h"
#include "heap/Blocks.h"
#include "heap/Mappings.h"
#include "hooks/HookTable.h"
#include "injection/Activation.h"
#include "injection/PlanLoader.h"
#include "injection/PlanPolicy.h"
#include "injection/StrategyPolicy.h"
#include "options/BuiltFeatures.h"
#include "options/Features.h"
#include "options/Options.h"
#include "platform/Modules.h"
#include "platform/Process.h"
#include "platform/Signals.h"
#include "stack/Contexts.h"
#include "stack/TestCode.h"
#include "support/Errno.h"
#include "trace/Log.h"
#include "trials/Ending.h"
#include "trials/Launches.h"
#include "trials/Scopes.h"
#include "trials/Start.h"
#include "trials/TestCalls.h"

const char OT_ABI_SYMBOL = OT_ABI_VERSION;

namespace __ot {

ProcessState Process;
__thread ThreadState ThisThread;

// A weak reference pulls nothing out of an archive, so these are strong.
__attribute__((used)) static const void *const Hooks = &__ot_hooks;
__attribute__((used)) static const auto Guarantees = &ot_explore_guarantee;

static void visitAllMutexes(MutexVisitor Visit) {
  Visit(rulesMutex());
  Visit(strategyMutex());
  visitModuleMutexes(Visit);
  visitContextMutexes(Visit);
  Visit(retiredMutex());
  visitMappingMutexes(Visit);
  visitBlockMutexes(Visit);
  visitStorageMutexes(Visit);
}

static void beforeFork() {
  RecursionGuard InRuntime;
  if (!isSingleThreaded()) {
    visitAllMutexes([](Mutex &Each) { Each.lock(); });
    ThisThread.HoldsAllLocks = true;
  }
  if (Process.Supervised) {
    endAfterForkedTest();
    nameNextChild();
  }
}

static void afterFork() {
  if (ThisThread.HoldsAllLocks)
    visitAllMutexes([](Mutex &Each) { Each.unlock(); });
  ThisThread.HoldsAllLocks = false;
}

static void afterForkInChild() {
  RecursionGuard InRuntime;
  afterFork();
  markInheritedNumbers();
  forgetResources();
  if (Process.Supervised) {
    announceChild();
    recordCurrentTest();
  }
}

static void startSweep() {
  loadPlan();
  ProcessPolicy = sweepPolicy();
  Process.TracksResources = Process.HasTestScopes = Process.SavesProfile = true;
  Process.AlsoFail = runConfig().AlsoFail;
  Process.Tests = runConfig().Tests;
  setTestFiles(channel().TestCode);
  Process.StackDepth = WholeStack;
  Process.Intercepting = true;
  Process.Poisoning = Process.Accounts == protocol::Backstop::Live;
  Process.Guarding = Process.Poisoning;
  // These print, and a sweep judges the program's output.
  Options.VTable = Options.VcallTrace = false;
  answerProbes();
}

static void startRun() {
  loadPlan();
  Process.Intercepting = hasPlan();
  if (hasPlan())
    ProcessPolicy = planPolicy();
  // The tool has printed the settings itself.
  ProcessPolicy->onActivate(/*PrintSettings=*/false);
}

/// Returns where the trace goes.
static protocol::LogPlace startSupervised() {
  Process.Supervised = Process.AlwaysAccounting = true;
  noticeModuleChanges();
  announceProcess();

  watchForCrashes();
  relaySanitizerReports();
  if (runConfig().Kind == protocol::Mode::Run) {
    startRun();
    return protocol::LogPlace::StandardError;
  }
  startSweep();
  return channel().LogTo;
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
  watchForks(beforeFork, afterFork, afterForkInChild);
  bool HasTool = isProcessRuntime() && openChannel();
  if (HasTool && runConfig().Kind == protocol::Mode::Suite) {
    noticeModuleChanges();
    announceProcess();
    announceLaunch();
    HasTool = false;
  }
  HasTool = HasTool && openBlockTable();
  openTraceLog(HasTool ? startSupervised() : protocol::LogPlace::StandardError);
  turnOn(builtFeatures());
  setDormant(!Process.AlwaysAccounting);
  Process.Started = true;
}

bool prepareThread() {
  RecursionGuard InRuntime;
  ErrnoSaver SavedErrno;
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
  RecursionGuard InRuntime;
  finishPlan();
  if (Process.Intercepting)
    interceptCxxLibrary();
  if (hasFixedStart())
    redirectStartCalls();
}

// Destructors run inside an exit handler, so one that is registered now runs
// after the last of them, in every module.
__attribute__((destructor(101))) static void awaitEnd() {
  RecursionGuard InRuntime;
  if (!isDormant() || wasLaunched())
    runAtExit([](int Status) {
      deactivateAtExit();
      finishAtExit(Status);
      recordLaunchsEnd(Status);
    });
}

} // namespace __ot
