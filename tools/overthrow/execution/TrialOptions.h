#ifndef OT_EXECUTION_TRIALOPTIONS_H
#define OT_EXECUTION_TRIALOPTIONS_H

#include "execution/Calls.h"
#include "governor/Budget.h"

#include <functional>
#include <set>

namespace ot {

/// How trials are run and judged, in a sweep and again in a replay.
struct TrialOptions {
  std::vector<std::string> Command;
  protocol::Libraries AlsoFail = protocol::Libraries::None;
  CallChoice Calls;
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
  /// For a command that has its own idea of success: fails on another status.
  std::function<void(int ExitStatus)> CheckCleanStatus;
  std::optional<double> CleanSeconds;
  /// Shell text that gives a replay the folder and the variables of the sweep.
  std::string ReplayPrefix;
  /// Where runs leave their coverage profiles, if they write any.
  std::string ProfileFolder;

  /// The compared files, as the sandbox names them.
  std::set<std::string> comparedPaths() const;
};

/// How a shell starts this tool: by its name where that finds it.
std::string ownCommand();

/// An option and its value as they would be typed, after a space.
std::string typedOption(const char *Flag, const std::string &Value);

/// The options and the command as they would be typed, after a space.
std::string trialArguments(const TrialOptions &Options);

/// The shell command that repeats a run of a sweep.
std::string replayCommand(const protocol::RunConfig &Config,
                          const TrialOptions &Options);

} // namespace ot

#endif
