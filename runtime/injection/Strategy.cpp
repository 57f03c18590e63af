#include "injection/Strategy.h"

#include "injection/Decision.h"
#include "injection/Random.h"
#include "overthrow/strategies.h"
#include "platform/Process.h"
#include "support/Print.h"

#include <cstdio>
#include <cstdlib>

namespace __ot {

static Mutex StrategyMutex;
static std::atomic<Strategy> Chosen{Strategy::None};
static std::atomic<uint32_t> DutyCycle, Delay, Duration, Verbosity;
static std::atomic<bool> SelfOverthrow;
static RandSequence Draws, RealFailures;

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
                Which.Names ? "random, step, pulse, none or " : "", Which.Least,
                Which.Most);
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
  Lock Guard(StrategyMutex);
  SettingsReader Settings;
  auto Next = static_cast<Strategy>(Settings.read(StrategySetting));
  uint32_t Seed = 0;
  if (Next == Strategy::Random) {
    Seed = Settings.read(SeedSetting);
    DutyCycle = Settings.read(DutyCycleSetting);
    Draws.seed(Seed);
  }
  if (Next == Strategy::Step || Next == Strategy::Pulse)
    Delay = Settings.read(DelaySetting);
  if (Next == Strategy::Pulse)
    Duration = Settings.read(DurationSetting);
  Verbosity = SettingsReader::readQuietly(VerboseSetting);
  SelfOverthrow = getenv(SelfOverthrowVariable) != nullptr;
  // Seeded from the settings, so that they reproduce these failures too.
  if (SelfOverthrow)
    RealFailures.seed(~Seed);
  restartCount();
  Chosen = Next;
  OnlyAccounting = Next == Strategy::None && !Verbosity && !SelfOverthrow;
  if (PrintSettings)
    printLine("overthrow: active, strategy %s:%s%s",
              StrategyNames[static_cast<uint32_t>(Next)], Settings.text(),
              SelfOverthrow ? " OVERTHROWER_SELF_OVERTHROW=1" : "");
}

void stopStrategy() {
  Chosen = Strategy::None;
  Verbosity = 0;
  SelfOverthrow = false;
  OnlyAccounting = true;
}

bool strategyFails(uint64_t Number) {
  switch (Chosen.load(std::memory_order_acquire)) {
  case Strategy::Random: {
    Lock Guard(StrategyMutex);
    return Draws.next() % DutyCycle == 0;
  }
  case Strategy::Step:
    return Number > Delay;
  case Strategy::Pulse:
    return Number > Delay && Number - Delay <= Duration;
  case Strategy::None:
    break;
  }
  return false;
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
