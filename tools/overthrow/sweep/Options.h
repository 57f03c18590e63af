#ifndef OT_SWEEP_OPTIONS_H
#define OT_SWEEP_OPTIONS_H

#include "governor/Budget.h"
#include "overthrow/protocol.h"
#include "sweep/Calls.h"
#include "sweep/Filter.h"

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
};

struct SweepOptions : TrialOptions {
  PointChoice Points = PointChoice::Default;
  Failures Modes = Failures::Both;
  Engine Chosen = Engine::Auto;
  Filter Wanted;
  /// Zero for as many as fit the machine.
  unsigned Jobs = 0;
  /// Whether trials may run side by side, whatever they write.
  bool Independent = false;
  std::vector<std::string> SuppressionFiles;
  std::string BaselinePath;
  std::string ResumePath;
  std::string JsonPath;
};

} // namespace ot

#endif
