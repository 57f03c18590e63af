#include "injection/StrategyPolicy.h"

#include "core/Numbers.h"
#include "overthrow/strategies.h"
#include "platform/Process.h"
#include "stack/Printing.h"
#include "support/Errno.h"
#include "support/Print.h"
#include "triggers/Strategies.h"

#include <cinttypes>
#include <cstdio>
#include <cstdlib>

namespace __ot {

static Mutex StrategyMutex;
static std::atomic<uint32_t> Verbosity;
static std::atomic<bool> SelfOverthrow;
static RandSequence RealFailures;
static StrategyState State;

constexpr StrategyPolicy StrategyAlone;
const FailurePolicy *ProcessPolicy = &StrategyAlone;

namespace {

/// Reads settings, and spells out the values that it used.
class SettingsReader {
public:
  uint32_t read(const Setting &Which) {
    uint32_t Value = readQuietly(Which);
    Length += snprintf(Text + Length, sizeof Text - Length, " %s=%u",
                       Which.Variable, Value);
    return Value;
  }

  static uint32_t readQuietly(const Setting &Which) {
    if (const char *Input = getenv(Which.Variable)) {
      if (std::optional<uint32_t> Value = parseSetting(Which, Input))
        return *Value;
      printLine("overthrow: warning: ignoring %s='%.80s': it takes %sa number "
                "from %u to %u",
                Which.Variable, Input,
                Which.Names ? "random, step, pulse, none or " : "", Which.Min,
                Which.Max);
    }
    return drawSetting(Which, drawEntropy());
  }

  const char *text() const { return Text; }

private:
  char Text[256] = "";
  size_t Length = 0;
};

} // namespace

void StrategyPolicy::onActivate(bool PrintSettings) const {
  Lock Guard(StrategyMutex);
  SettingsReader Settings;
  auto Next = static_cast<Strategy>(Settings.read(StrategySetting));
  uint32_t Seed = 0;
  if (Next == Strategy::Random) {
    Seed = Settings.read(SeedSetting);
    State.DutyCycle = Settings.read(DutyCycleSetting);
    State.Draws.seed(Seed);
  }
  if (Next == Strategy::Step || Next == Strategy::Pulse)
    State.Delay = Settings.read(DelaySetting);
  if (Next == Strategy::Pulse)
    State.Duration = Settings.read(DurationSetting);
  Verbosity = SettingsReader::readQuietly(VerboseSetting);
  SelfOverthrow = getenv(SelfOverthrowVariable) != nullptr;
  // Seeded from the settings, so that they reproduce these failures too.
  if (SelfOverthrow)
    RealFailures.seed(~Seed);
  restartCount();
  State.Chosen = Next;
  State.Evaluations = 0;
  OnlyAccounting = this == &StrategyAlone && Next == Strategy::None &&
                   !Verbosity && !SelfOverthrow;
  if (PrintSettings)
    printLine("overthrow: active, strategy %s:%s%s",
              StrategyNames[static_cast<uint32_t>(Next)], Settings.text(),
              SelfOverthrow ? " OVERTHROWER_SELF_OVERTHROW=1" : "");
}

void StrategyPolicy::onDeactivate() const {
  Lock Guard(StrategyMutex);
  State.Chosen = Strategy::None;
  Verbosity = 0;
  SelfOverthrow = false;
  OnlyAccounting = this == &StrategyAlone;
}

bool realAllocatorFails() {
  if (OT_LIKELY(!SelfOverthrow.load(std::memory_order_relaxed)))
    return false;
  Lock Guard(StrategyMutex);
  return RealFailures.next() % 2 == 0;
}

static bool strategyFires() {
  Lock Guard(StrategyMutex);
  return State.fires();
}

static void printDecision(const Call &Info, const Context &Origin,
                          uint64_t Number, bool Fails) {
  char Size[24] = "";
  if (Info.Size != UnknownSize)
    snprintf(Size, sizeof Size, "%zu", Info.Size);
  printLine("overthrow: allocation %" PRIu64 " %s: %s(%s) in %s",
            sinceActivation(Number), Fails ? "fails" : "passes",
            callName(Info.Id), Size, PlaceName(Origin).text());
  printStack(Info.Caller);
}

const Failure *StrategyPolicy::onAllocation(const Call &Info, Context &Origin,
                                            uint64_t Number) const {
  ErrnoSaver SavedErrno;
  const Failure *Outcome = applyRules(Info);
  if (!Outcome && strategyFires())
    Outcome = &UsualFailures[Failure::Error];
  if (Verbosity.load(std::memory_order_relaxed) > (Outcome ? 0 : 1))
    printDecision(Info, Origin, Number, Outcome);
  return !Outcome && realAllocatorFails() ? &UsualFailures[Failure::Error]
                                          : Outcome;
}

Mutex &strategyMutex() { return StrategyMutex; }

} // namespace __ot
