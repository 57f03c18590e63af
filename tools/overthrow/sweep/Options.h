#ifndef OT_SWEEP_OPTIONS_H
#define OT_SWEEP_OPTIONS_H

#include "governor/Budget.h"
#include "overthrow/protocol.h"
#include "sweep/Calls.h"
#include "sweep/Filter.h"

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace ot {

enum class PointChoice { Default, All };
enum class Failures { Both, Once, Persistent };

enum class Engine { Auto, Fork, Rerun };

/// How trials are run and judged, in a sweep and again in a replay.
struct TrialOptions {
  std::vector<std::string> Command;
  __ot::protocol::Libraries AlsoFail = __ot::protocol::Libraries::None;
  CallChoice Calls;
  Limits Bounds;
  std::optional<double> Timeout;
  /// Whether giving up on purpose is a finding.
  bool Strict = false;
  bool IgnoreOutput = false;
  std::vector<std::string> ComparedFiles;
  std::string JudgeCommand;
  /// Whether the judge also sees trials that end with another status.
  bool JudgeAll = false;
  bool ShowReachable = false;
  /// For a command that has its own idea of success: fails on another status.
  std::function<void(int ExitStatus)> CheckCleanStatus;
  std::optional<double> CleanSeconds;
  /// Shell text that gives a replay the folder and the variables of the sweep.
  std::string ReplayPrefix;
  /// Where runs leave their coverage profiles, if they write any.
  std::string ProfileFolder;
};

struct Shard {
  /// From 1; both are zero for a whole sweep.
  uint64_t Index = 0, Count = 0;
  uint64_t FirstTurn = 0;
};

class Changes;

struct SweepOptions : TrialOptions {
  PointChoice Points = PointChoice::Default;
  Failures Modes = Failures::Both;
  Engine Chosen = Engine::Auto;
  Filter Wanted;
  /// Zero for as many as fit the machine.
  unsigned Jobs = 0;
  /// Whether trials may run side by side, whatever they write.
  bool Independent = false;
  Shard Own;
  /// Null unless only changed code is swept.
  std::shared_ptr<Changes> Changed;
  std::string ResumePath;
  /// Whether the report has to say which build it is of.
  bool IsStored = false;
};

} // namespace ot

#endif
