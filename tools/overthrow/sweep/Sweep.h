#ifndef OT_SWEEP_SWEEP_H
#define OT_SWEEP_SWEEP_H

#include "execution/TrialOptions.h"
#include "points/Selection.h"
#include "report/Report.h"

namespace ot {

enum class Failures { Both, Once, Persistent };
enum class Engine { Auto, Fork, Rerun };

struct SweepOptions : TrialOptions, PointOptions {
  Failures Modes = Failures::Both;
  Engine EngineChoice = Engine::Auto;
  /// Zero for as many as fit the machine.
  unsigned Jobs = 0;

  std::string ResumePath;
  /// Where the results so far go if the sweep is killed.
  std::string RescuePath;
  /// Whether a command that cannot be swept still leaves its files, for the
  /// commands that follow it.
  bool IsPartOfSuite = false;
  /// Whether the report has to say which build it is of.
  bool NeedsBuildHash = false;
};

Report sweep(const SweepOptions &Options);

} // namespace ot

#endif
