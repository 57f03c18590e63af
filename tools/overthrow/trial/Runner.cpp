#include "trial/Runner.h"

#include "overthrow/strategies.h"

namespace ot {

Runner::Runner(std::vector<std::string> Arguments, Environment Variables) {
  Variables.set(protocol::ChannelVariable, Shared.path());
  Command.Arguments = std::move(Arguments);
  Command.Variables = Variables.entries();
}

Observation Runner::observe(const protocol::Orders &Given, Job Work) {
  Shared.prepare(Given);
  JobResult Result = Processes.run(std::move(Work));
  return {std::move(Result), Given, Shared.read()};
}

Observation Runner::run(const protocol::Orders &Given, int Input,
                        Patience Limits) {
  Job Work{Command, Limits};
  Work.Command.Streams[0] = Input;
  return observe(Given, std::move(Work));
}

Observation Runner::runInForeground(const protocol::Orders &Given,
                                    Patience Limits) {
  Job Work{Command, Limits};
  Work.Command.Foreground = true;
  return observe(Given, std::move(Work));
}

Environment trialEnvironment() {
  Environment Variables;
  for (const __ot::Setting *Each :
       {&__ot::StrategySetting, &__ot::SeedSetting, &__ot::DutyCycleSetting,
        &__ot::DelaySetting, &__ot::DurationSetting})
    Variables.unset(Each->Variable);
  Variables.unset(__ot::SelfOverthrowVariable);
  return Variables;
}

} // namespace ot
