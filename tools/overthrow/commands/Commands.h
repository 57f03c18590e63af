// The subcommands. Each returns the exit status, or throws for bad set-up.
#ifndef OT_COMMANDS_COMMANDS_H
#define OT_COMMANDS_COMMANDS_H

#include "overthrow/protocol.h"
#include "overthrow/strategies.h"
#include "sweep/Options.h"

#include <functional>
#include <map>

namespace ot {

int sweepCommand(const SweepOptions &Options);

struct RunOptions {
  std::vector<std::string> Command;
  /// The values given on the command line, by their OVERTHROWER_* variables.
  std::map<std::string, uint32_t> Settings;
  Limits Bounds;
  std::string PlanPath;
  /// The texts of --fail.
  std::vector<std::string> ShortForms;
  std::string LogPath;
  std::string JsonPath;
};

int runCommand(const RunOptions &Options);
/// "--duty-cycle" for OVERTHROWER_DUTY_CYCLE.
std::string optionName(const __ot::Setting &Which);
std::string describeRange(const __ot::Setting &Which);

struct ReplayOptions : TrialOptions {
  __ot::protocol::Orders Given;
  std::optional<std::string> Debugger;
};

int replayCommand(const ReplayOptions &Options);

int budgetCommand(const Limits &Asked, bool AsJson);

struct ConfigValue {
  const char *Flag;
  const char *Help;
  std::function<std::string()> Get;
};

const std::vector<ConfigValue> &configValues();

} // namespace ot

#endif
