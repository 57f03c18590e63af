#include "injection/Strategy.h"

#include "injection/Decision.h"
#include "injection/Rules.h"
#include "overthrow/strategies.h"
#include "platform/Process.h"
#include "support/Print.h"
#include "triggers/Random.h"
#include "triggers/Stock.h"
#include "triggers/Strategies.h"

#include <cstdio>
#include <cstdlib>

namespace __ot {

static Mutex StrategyMutex;
static std::atomic<uint32_t> Verbosity;
static std::atomic<bool> SelfOverthrow;
static RandSequence RealFailures;

static StrategyState State;
static TriggerInstance Trigger{nullptr, nullptr, &State, true};
static TriggerInstance *Triggers[] = {&Trigger};
static Rule ForAllocations{nullptr, Triggers, 1, -1, {}, 0, nullptr};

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
    if (const char *Given = getenv(Which.Variable)) {
      if (std::optional<uint32_t> Value = parseSetting(Which, Given))
        return *Value;
      printLine("overthrow: warning: ignoring %s='%.80s': it takes %sa number "
                "from %u to %u",
                Which.Variable, Given,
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

void startStrategy(bool PrintSettings) {
  Lock Evaluating(rulesMutex());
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
  Trigger.Class = &StrategyTriggers[static_cast<uint32_t>(Next)];
  setStrategyRule(&ForAllocations);
  OnlyAccounting =
      Next == Strategy::None && !Verbosity && !SelfOverthrow && !hasPlan();
  if (PrintSettings)
    printLine("overthrow: active, strategy %s:%s%s",
              StrategyNames[static_cast<uint32_t>(Next)], Settings.text(),
              SelfOverthrow ? " OVERTHROWER_SELF_OVERTHROW=1" : "");
}

void stopStrategy() {
  Lock Evaluating(rulesMutex());
  setStrategyRule(nullptr);
  Verbosity = 0;
  SelfOverthrow = false;
  OnlyAccounting = !hasPlan();
}

bool realAllocatorFails() {
  if (OT_LIKELY(!SelfOverthrow.load(std::memory_order_relaxed)))
    return false;
  Lock Guard(StrategyMutex);
  return RealFailures.next() % 2 == 0;
}

unsigned verbosity() { return Verbosity.load(std::memory_order_relaxed); }

void visitStrategyMutexes(MutexVisitor Visit) { Visit(StrategyMutex); }

} // namespace __ot
