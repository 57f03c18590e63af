// The failure strategies and their settings: names, ranges and parsing, shared
// by the runtime's variables and the options of `overthrow run`.
#ifndef OVERTHROW_STRATEGIES_H
#define OVERTHROW_STRATEGIES_H

#include "overthrow/letters.h"

#include <cctype>
#include <cstdint>
#include <cstring>
#include <optional>

namespace __ot {

enum class Strategy : uint32_t { Random, Step, Pulse, None };

inline constexpr const char *StrategyNames[] = {"random", "step", "pulse",
                                                "none"};

struct Setting {
  const char *Variable;
  uint32_t Min;
  uint32_t Max;
  /// An unset value is drawn from Min to this.
  uint32_t MaxDrawn;
  /// Words for the values from 0 to Max, if they have any.
  const char *const *Names = nullptr;
};

inline constexpr Setting StrategySetting{"OVERTHROWER_STRATEGY", 0, 3, 2,
                                         StrategyNames};
inline constexpr Setting SeedSetting{"OVERTHROWER_SEED", 0, UINT32_MAX,
                                     UINT32_MAX};
inline constexpr Setting DutyCycleSetting{"OVERTHROWER_DUTY_CYCLE", 1, 4096,
                                          4096};
inline constexpr Setting DelaySetting{"OVERTHROWER_DELAY", 0, 1000000000, 1000};
inline constexpr Setting DurationSetting{"OVERTHROWER_DURATION", 1, 1000000,
                                         100};
inline constexpr Setting VerboseSetting{"OVERTHROWER_VERBOSE", 0, 2, 0};
inline constexpr const char *SelfOverthrowVariable =
    "OVERTHROWER_SELF_OVERTHROW";

/// Accepts a decimal number in range or a name in any case, with spaces around.
inline std::optional<uint32_t> parseSetting(const Setting &Which,
                                            const char *Text) {
  while (isspace(static_cast<unsigned char>(*Text)))
    ++Text;
  size_t Length = strlen(Text);
  while (Length && isspace(static_cast<unsigned char>(Text[Length - 1])))
    --Length;
  for (uint32_t Value = 0; Which.Names && Value <= Which.Max; ++Value)
    if (equalsIgnoringCase(Which.Names[Value], {Text, Length}))
      return Value;

  uint64_t Value = 0;
  for (size_t I = 0; I < Length; ++I) {
    if (Text[I] < '0' || Text[I] > '9')
      return std::nullopt;
    Value = Value * 10 + (Text[I] - '0');
    if (Value > Which.Max)
      return std::nullopt;
  }
  if (!Length || Value < Which.Min)
    return std::nullopt;
  return static_cast<uint32_t>(Value);
}

inline uint32_t drawSetting(const Setting &Which, uint64_t Entropy) {
  return Which.Min + Entropy % (uint64_t{Which.MaxDrawn} - Which.Min + 1);
}

} // namespace __ot

#endif
