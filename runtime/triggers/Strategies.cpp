#include "triggers/Strategies.h"

#include "triggers/Stock.h"

namespace __ot {

bool StrategyState::fires() {
  ++Evaluations;
  switch (Chosen) {
  case Strategy::Random:
    return Draws.next() % DutyCycle == 0;
  case Strategy::Step:
    return Evaluations > Delay;
  case Strategy::Pulse:
    return Evaluations > Delay && Evaluations - Delay <= Duration;
  case Strategy::None:
    break;
  }
  return false;
}

namespace {

template <Strategy Which> struct FromPlan : StrategyState {
  bool evaluate(const ot_call &) { return fires(); }
  void init(const ot_element &Args) {
    auto Read = [&](const char *Name, const Setting &Range) {
      return integerOf(required(Args, Name), Range.Min, Range.Max);
    };
    Chosen = Which;
    allowOnly(Args, {"seed", "dutycycle", "delay", "duration"});
    if (Which == Strategy::Random) {
      Draws.seed(Read("seed", SeedSetting));
      DutyCycle = Read("dutycycle", DutyCycleSetting);
    }
    if (Which == Strategy::Step || Which == Strategy::Pulse)
      Delay = Read("delay", DelaySetting);
    if (Which == Strategy::Pulse)
      Duration = Read("duration", DurationSetting);
  }
};

} // namespace

constexpr ot_trigger_class StrategyTriggers[] = {
    stockClass<FromPlan<Strategy::Random>>("RandomStrategy"),
    stockClass<FromPlan<Strategy::Step>>("StepStrategy"),
    stockClass<FromPlan<Strategy::Pulse>>("PulseStrategy"),
    stockClass<FromPlan<Strategy::None>>("NoneStrategy"),
    {}};

} // namespace __ot
