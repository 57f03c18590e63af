// Runs a fuzzer's harness: twice with no failure, and then once for each trial.

#include "fuzz/Harness.h"

#include "core/Site.h"
#include "fuzz/Blame.h"
#include "fuzz/Coverage.h"
#include "fuzz/RunBlocks.h"
#include "fuzz/Schedule.h"
#include "hooks/Catching.h"
#include "injection/FailurePolicy.h"
#include "options/Features.h"
#include "options/Options.h"
#include "overthrow/hash.h"
#include "platform/Signals.h"
#include "support/Errno.h"
#include "trace/Filter.h"

#include <cstring>
#include <utility>

// NOLINTBEGIN(readability-identifier-naming): the fuzzers' name
extern "C" {
OT_WEAK OT_EXPORT int LLVMFuzzerTestOneInput(const uint8_t *, size_t);
OT_WEAK OT_EXPORT int __asan_report_present();
}
// NOLINTEND(readability-identifier-naming)

namespace __ot {

// NOLINTNEXTLINE(readability-redundant-declaration): C programs lack it.
OT_WEAK bool runCatchingBadAlloc(ot_harness Harness, const uint8_t *Data,
                                 size_t Size, const volatile bool &HasFailed);

/// Where the fuzzer's part of the stack ends; zero outside the harness.
static __thread uintptr_t FuzzerStack;
static std::atomic<unsigned> RunningHarnesses;
/// One thread explores at a time. What follows is its own.
static std::atomic<const ThreadState *> Explorer;
static ot_harness Running;
/// The allocations of this run so far, and the one to fail, or 0.
static uint32_t Reached, Target;
static volatile bool HasFailed;

bool isFuzzersCall(const Call &Info) {
  // A site proves little: the fuzzer may share the program's copy of a
  // template.
  return isOn(Feature::Fuzz) && LLVMFuzzerTestOneInput && !FuzzerStack &&
         !(Info.Site && RunningHarnesses);
}

/// A fuzzer reports timeouts and crashes on top of the harness's frames.
static bool isFuzzerReporting(const Call &Info) {
  return (__asan_report_present && __asan_report_present()) ||
         isInSignalHandler(Info.Caller);
}

static bool isSkipped(const Call &Info) {
  return Options.FuzzSkip[0] && Info.Site &&
         passesFilter(Options.FuzzSkip, functionOf(Info.Site));
}

namespace {

/// Lists the allocations of a clean run, and fails the target in a trial.
class FuzzPolicy final : public FailurePolicy {
  const Failure *onAllocation(const Call &Info, Context &Origin,
                              uint64_t) const override {
    if (isSkipped(Info))
      return nullptr;
    if (!Target)
      addToSchedule(Origin.Id);
    return ++Reached == Target && !isFuzzerReporting(Info)
               ? &UsualFailures[Failure::Error]
               : nullptr;
  }

  bool givesWay() const override { return true; }

  /// A fuzzer fails far too many calls to record each.
  void record(const Call &Info, Context &Origin) const override {
    ErrnoSaver SavedErrno;
    rememberFailure(Info, Target, Running);
    proposeInjection(Info, Origin);
    HasFailed = true;
  }
};

constexpr FuzzPolicy Policy;

class Exploration {
public:
  Exploration(ot_harness Harness, const uint8_t *Data, size_t Size)
      : Harness(Harness), Data(Data), Size(Size), Seed(hashInput()) {}

  /// Returns the result of the first run, which is all that a fuzzer would see
  /// without Overthrow.
  int explore() {
    int Result = runClean();
    // A harness that writes to its input cannot be given it again.
    if (!Reached || hashInput() != Seed)
      return Result;
    saveCoverage();
    // Whatever is set up on first use now exists, in a fresh process as in an
    // old one, so this run counts the same allocations in both.
    runClean();
    int64_t Usual = std::max<int64_t>(runBlocksBalance(), 0);
    visitSchedule(Seed, Options.FuzzTrials,
                  [&](uint32_t Number) { runTrial(Number, Usual); });
    mergeCoverage();
    return Result;
  }

private:
  uint64_t hashInput() const {
    return hashBytes(reinterpret_cast<const char *>(Data), Size);
  }

  void beginRun(uint32_t Number) const {
    Running = Harness;
    forgetRunBlocks();
    Reached = 0;
    Target = Number;
    HasFailed = false;
    ThisThread.Policy = &Policy;
  }

  int runClean() {
    clearSchedule();
    beginRun(0);
    int Result = Harness(Data, Size);
    ThisThread.Policy = nullptr;
    return Result;
  }

  void runTrial(uint32_t Number, int64_t UsualBalance) {
    uint8_t PauseDepth = ThisThread.PauseDepth;
    beginRun(Number);
    bool GaveUp = false;
    if (&runCatchingBadAlloc)
      GaveUp = !runCatchingBadAlloc(Harness, Data, Size, HasFailed);
    else
      Harness(Data, Size);
    ThisThread.Policy = nullptr;
    ThisThread.PauseDepth = PauseDepth;
    if (int64_t Left = runBlocksBalance() - UsualBalance; GaveUp)
      ignoreRunBlocks();
    else if (HasFailed && Left > 0)
      blameForBlocks(Left);
    forgetFailure();
    withdrawInjection();
  }

  ot_harness Harness;
  const uint8_t *Data;
  size_t Size;
  uint64_t Seed;
};

} // namespace

/// Where a sweep, a plan or a strategy chooses what fails, it does so alone.
static bool claimExploration() {
  if (!isWatching() || !isOn(Feature::Fuzz) || !OnlyAccounting)
    return false;
  const ThreadState *Holder = nullptr;
  if (!Explorer.compare_exchange_strong(Holder, &ThisThread) &&
      Holder != &ThisThread)
    return false;
  static bool IsReady;
  if (!std::exchange(IsReady, true)) {
    RecursionGuard InRuntime;
    ErrnoSaver SavedErrno;
    watchRunBlocks();
    blameAtCrashes();
  }
  return true;
}

} // namespace __ot

static std::atomic<bool> HasRun;

bool __ot::hasRunHarness() { return HasRun; }

int __ot_fuzz(ot_harness Harness, const uint8_t *Data, size_t Size, ot_site) {
  using namespace __ot;
  HasRun = true;
  // The harness may call itself, and may have been left by a longjmp.
  uintptr_t Stack = OT_CALLER.Sp;
  if (Stack < FuzzerStack)
    return Harness(Data, Size);
  if (!std::exchange(FuzzerStack, Stack))
    ++RunningHarnesses;
  bool Explores = claimExploration();
  int Result = Explores ? Exploration(Harness, Data, Size).explore()
                        : Harness(Data, Size);
  if (Explores)
    Explorer = nullptr;
  FuzzerStack = 0;
  --RunningHarnesses;
  return Result;
}
