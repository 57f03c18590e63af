// The subcommands. Each returns the exit status, or throws for bad set-up.
#ifndef OT_COMMANDS_COMMANDS_H
#define OT_COMMANDS_COMMANDS_H

#include "commands/Publisher.h"

#include "overthrow/strategies.h"
#include "sweep/Sweep.h"

#include <functional>
#include <map>

namespace ot {

struct SweepRequest : SweepOptions {
  ReportOptions Reports;
  std::optional<std::string> Revision;
  std::string ProfilePath;
};

int sweepCommand(const SweepRequest &Request);
/// Does all that a sweep's options ask around `Work`, which makes the report.
int sweepAndPublish(const SweepRequest &Request,
                    const std::function<Report(const SweepOptions &)> &Work);

struct CTestRequest : SweepRequest {
  std::string Folder = ".";
  /// The options that choose tests.
  std::vector<std::string> ForCTest;
};

int ctestCommand(const CTestRequest &Request);
/// For a command that starts ctest.
Report sweepCTest(SweepOptions Options);

struct CheckRequest : SweepRequest {
  std::string Folder = ".";
  /// Either is empty unless the user has chosen.
  std::string BuildPath, System;
  std::vector<std::string> ForConfigure;
};

int checkCommand(const CheckRequest &Request);

struct MergeRequest {
  std::vector<std::string> Inputs;
  ReportOptions Reports;
};

int mergeCommand(const MergeRequest &Request);

struct RunOptions {
  std::vector<std::string> Command;
  /// The values given on the command line, by their OVERTHROWER_* variables.
  std::map<std::string, uint32_t> Settings;
  Limits Bounds;
  PlanChoice Planned;
  std::string LogPath;
  std::string JsonPath;
};

int runCommand(const RunOptions &Options);

struct ReplayOptions : TrialOptions {
  protocol::RunConfig Config;
  std::optional<std::string> Debugger;
  /// As in TestName, and as LaunchCounter names a process. Either may be empty.
  std::string Selector, Process;
};

int replayCommand(const ReplayOptions &Options);

int budgetCommand(const Limits &Request, bool AsJson);

struct ConfigValue {
  const char *Flag;
  const char *Help;
  std::function<std::string()> Get;
};

const std::vector<ConfigValue> &configValues();

} // namespace ot

#endif
