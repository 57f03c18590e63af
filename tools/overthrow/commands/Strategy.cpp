#include "commands/Strategy.h"

#include "support/Error.h"
#include "support/Shell.h"
#include "support/Text.h"

#include <algorithm>
#include <cstring>
#include <random>

namespace ot {

using __ot::Setting;
using __ot::Strategy;

std::string optionName(const Setting &Which) {
  std::string Name = lowercase(strchr(Which.Variable, '_') + 1);
  std::replace(Name.begin(), Name.end(), '_', '-');
  return "--" + Name;
}

static std::vector<const Setting *> settingsOf(Strategy Chosen) {
  switch (Chosen) {
  case Strategy::Random:
    return {&__ot::SeedSetting, &__ot::DutyCycleSetting};
  case Strategy::Step:
    return {&__ot::DelaySetting};
  case Strategy::Pulse:
    return {&__ot::DelaySetting, &__ot::DurationSetting};
  case Strategy::None:
    break;
  }
  return {};
}

/// The one that was named, or else the simplest that uses every value given.
static Strategy chooseStrategy(const std::map<std::string, uint32_t> &Given) {
  auto Named = Given.find(__ot::StrategySetting.Variable);
  for (Strategy Each :
       {Strategy::None, Strategy::Random, Strategy::Step, Strategy::Pulse}) {
    size_t Used = Named != Given.end();
    if (Used && Named->second != static_cast<uint32_t>(Each))
      continue;
    for (const Setting *Which : settingsOf(Each))
      Used += Given.count(Which->Variable);
    if (Used == Given.size() || Named != Given.end())
      return Each;
  }
  fail("--seed and --duty-cycle belong to the strategy random, and --delay and "
       "--duration to step and pulse; choose one with --strategy");
}

std::string applyStrategy(std::map<std::string, uint32_t> Given,
                          Environment &Variables) {
  Strategy Chosen = chooseStrategy(Given);
  const char *Name = __ot::StrategyNames[static_cast<uint32_t>(Chosen)];
  Variables.set(__ot::StrategySetting.Variable, Name);
  std::string Options = fmt::format("--strategy {}", Name);
  for (const Setting *Which : settingsOf(Chosen)) {
    std::optional<uint32_t> Value;
    if (auto Found = Given.find(Which->Variable); Found != Given.end())
      Value = Found->second;
    else if (const char *Text = Variables.get(Which->Variable))
      if (Value = __ot::parseSetting(*Which, Text); !Value)
        fmt::print(stderr, "overthrow: warning: ignoring {}={}: {}\n",
                   Which->Variable, shellWord(printable(Text)),
                   describeRange(*Which));
    uint32_t Used =
        Value ? *Value : drawSetting(*Which, std::random_device()());
    Variables.set(Which->Variable, std::to_string(Used));
    Options += fmt::format(" {} {}", optionName(*Which), Used);
  }
  for (const auto &[Variable, Value] : Given)
    if (std::string Option = optionName({Variable.c_str(), 0, 0, 0});
        !contains(Options, Option))
      fmt::print(stderr,
                 "overthrow: warning: the strategy {} has no use for {}\n",
                 Name, Option);
  if (Chosen != Strategy::None)
    fmt::print(stderr, "overthrow: running with {}\n", Options);
  return Options;
}

std::string describeRange(const Setting &Which) {
  return fmt::format("it takes {}a number from {} to {}",
                     Which.Names ? "random, step, pulse, none or " : "",
                     Which.Min, Which.Max);
}

} // namespace ot
