#include "trial/Variables.h"

#include "overthrow/strategies.h"
#include "support/Text.h"

#include <fmt/format.h>

namespace ot {

static void appendOptions(Environment &Variables, const char *Name,
                          const std::string &More) {
  const char *Old = Variables.get(Name);
  if (!Old || !endsWith(Old, More))
    Variables.set(Name, Old ? fmt::format("{}:{}", Old, More) : More);
}

void silenceLeakSanitizer(Environment &Variables) {
  appendOptions(Variables, "LSAN_OPTIONS", "detect_leaks=0");
}

Environment trialEnvironment(Environment Variables) {
  for (const __ot::Setting *Each :
       {&__ot::StrategySetting, &__ot::SeedSetting, &__ot::DutyCycleSetting,
        &__ot::DelaySetting, &__ot::DurationSetting})
    Variables.unset(Each->Variable);
  Variables.unset(__ot::SelfOverthrowVariable);
  silenceLeakSanitizer(Variables);
  // Each trial would start a symbolizer of its own, and write a log.
  for (const char *Name : {"ASAN_OPTIONS", "UBSAN_OPTIONS"})
    appendOptions(Variables, Name, "symbolize=0:log_path=stderr");
  // Check would kill a test that hangs before its stack can be taken.
  Variables.set("CK_TIMEOUT_MULTIPLIER", "100");
  return Variables;
}

} // namespace ot
