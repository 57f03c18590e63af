#ifndef OT_EXECUTION_TRIALOPTIONS_H
#define OT_EXECUTION_TRIALOPTIONS_H

#include "execution/Calls.h"
#include "plan/Plan.h"
#include "supervisor/Input.h"
#include "supervisor/Supervisor.h"
#include "support/Environment.h"
#include "symbols/TestCode.h"

#include <functional>
#include <set>

#include <stdexcept>

namespace ot {

/// What a suite gives to one of its processes, which is run by itself.
struct SuiteSetting {
  Environment Variables;
  InputSource Stdin;
  Timeouts CleanLimits;
  /// Its status in the suite, if that is known.
  std::optional<int> Status;
  /// Kept from the process before, if that had the same program.
  std::shared_ptr<Symbols> Names;
  /// See SandboxConfig::InnerSandboxes.
  int OuterSandbox = -1;
};

/// The process does not run by itself as it does in its suite.
struct NeedsItsSuite : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// How trials are run and judged, in a sweep and again in a replay.
struct TrialOptions {
  std::vector<std::string> Command;
  protocol::Libraries AlsoFail = protocol::Libraries::None;
  CallChoice Calls;
  /// It applies to every run.
  PlanChoice Planned;
  /// That of an earlier sweep, for a replay.
  std::optional<protocol::RunStart> Start;
  Limits Bounds;
  std::optional<double> Timeout;
  /// Whether giving up on purpose is a finding.
  bool Strict = false;
  bool IgnoreOutput = false;
  std::vector<std::string> ComparedFiles;
  /// Globs for the files that are not judged.
  std::vector<std::string> IgnoredFiles;
  std::string JudgeCommand;
  /// Whether the judge also sees trials that end with another status.
  bool JudgeAll = false;
  bool ShowReachable = false;
  bool NoSandbox = false;
  /// Whether trials may use the same servers and ports side by side.
  bool Independent = false;
  TestCodeRules TestRules;
  /// Whether the command is a runner that the user has not written out.
  bool IsSurelySuite = false;
  /// Whether test code is failed and judged like any other.
  bool IncludesTests = false;
  /// Set if the test code has been decided for a whole suite.
  const TestCode *KnownTests = nullptr;
  bool SamplesContexts = false;
  std::optional<SuiteSetting> InSuite;
  /// Set if the standard input has been taken already.
  const Input *SharedInput = nullptr;
  /// How many of the command's last arguments only choose a test.
  uint8_t AddedArguments = 0;
  /// Where runs leave their coverage profiles, if they write any.
  std::string ProfileFolder;

  /// The compared files, as the sandbox names them.
  std::set<std::string> comparedPaths() const;
};

/// How a shell starts this tool: by its name where that finds it.
std::string ownCommand();

/// An option and its value as they would be typed, after a space.
std::string typedOption(const char *Flag, const std::string &Value);

/// The same for a plan's options.
std::string planArguments(const PlanChoice &Chosen);

/// The options and the command as they would be typed, after a space.
std::string trialArguments(const TrialOptions &Options);

/// The shell command that repeats a run of a sweep. `Selector` is as in
/// TestName, and `Process` names one process of a suite.
std::string replayCommand(const protocol::RunConfig &Config,
                          const TrialOptions &Options,
                          const std::string &Selector = {},
                          const std::string &Process = {});

} // namespace ot

#endif
