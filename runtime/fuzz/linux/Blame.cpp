#include "fuzz/Blame.h"

#include "options/Options.h"
#include "overthrow/hash.h"
#include "platform/Signals.h"
#include "stack/Printing.h"
#include "support/Print.h"

#include <algorithm>
#include <cinttypes>
#include <cstdio>
#include <cstdlib>
#include <iterator>
#include <numeric>

extern "C" OT_WEAK OT_EXPORT void
__asan_set_error_report_callback(void (*)(const char *));

namespace __ot {

constexpr unsigned MaxFrames = 32;

static struct {
  Call Info;
  uint32_t Number;
  ot_harness Harness;
  uintptr_t Stack[MaxFrames];
  unsigned Depth;
} Failed;
static std::atomic<bool> IsPending;

/// Beyond the harness lie only the runtime and the fuzzer.
static unsigned depthToHarness() {
  RecursionGuard InRuntime;
  for (unsigned I = 0; I < Failed.Depth; ++I)
    if (functionStart(Failed.Stack[I] - 1) ==
        reinterpret_cast<uintptr_t>(Failed.Harness))
      return I + 1;
  return Failed.Depth;
}

static void printFailure(const char *Lead) {
  RecursionGuard InRuntime;
  uintptr_t Frames[MaxFrames];
  Context Origin{};
  Origin.Site = Failed.Info.Site;
  Origin.Depth = depthToHarness();
  Origin.Frames = Frames;
  std::copy_n(Failed.Stack, Origin.Depth, Frames);
  encodeFrames(Frames, Origin.Depth);
  char Size[24] = "";
  if (Failed.Info.Size != UnknownSize)
    snprintf(Size, sizeof Size, "%zu", Failed.Info.Size);
  printLine("overthrow: %s allocation %u of this input: %s(%s) in %s", Lead,
            Failed.Number, callName(Failed.Info.Id), Size,
            PlaceName(Origin).text());
  printStack(Origin);
}

static void blame(const char *Lead) {
  if (IsPending.exchange(false))
    printFailure(Lead);
}

static void blameCrash() { blame("the crash came after failing"); }

void blameAtCrashes() {
  atexit([] { blame("the program exits after failing"); });
  // Under a supervisor, both callbacks are already in use.
  if (Process.Supervised)
    return;
  observeFatalSignals([](const SignalContext &) { blameCrash(); });
  if (__asan_set_error_report_callback)
    __asan_set_error_report_callback([](const char *) { blameCrash(); });
}

void rememberFailure(const Call &Info, uint32_t Number, ot_harness Harness) {
  Failed = {Info, Number, Harness, {}, 0};
  Failed.Depth = captureStack(Info.Caller, Failed.Stack, MaxFrames);
  IsPending = true;
  if (Options.FuzzVerbose)
    printFailure("failing");
}

void forgetFailure() { IsPending = false; }

void blameForBlocks(int64_t Count) {
  static uint64_t Told[64];
  static uint64_t *End = Told;
  uint64_t Place = std::accumulate(
      Failed.Stack, Failed.Stack + depthToHarness(), uint64_t{0}, mixHash);
  if (End == std::end(Told) || std::find(Told, End, Place) != End)
    return;
  *End++ = Place;
  char Lead[80];
  snprintf(Lead, sizeof Lead,
           "note: %" PRId64 " more %s allocated after failing", Count,
           Count == 1 ? "block stays" : "blocks stay");
  printFailure(Lead);
}

} // namespace __ot
