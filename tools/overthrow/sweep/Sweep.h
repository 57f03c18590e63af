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

  /// Whether the report has to say which build it is of.
  bool NeedsBuildHash = false;
};

class Progress;
struct Observation;
class RunnerPool;
class TrialExecutor;

/// How a suite has one part of itself swept. Every member is needed.
struct SuitePart {
  /// Gets the part's points, and takes away those that are not to be tried now.
  std::function<void(std::vector<SelectedPoint> &)> Narrow;
  std::function<std::string(const TrialExecutor &, const protocol::RunConfig &,
                            const std::string &Selector)>
      WriteReplay;
  /// Gets the report so far, now and then.
  std::function<void(Report)> Save;
};

/// Sweeps the command as a whole, and adds to `Result`.
Report sweepWhole(const SweepOptions &Options, RunnerPool &Pool, Progress &Line,
                  Report Result, const SuitePart *Part = nullptr);

/// Has the report written if this process is killed.
void saveForRescue(const SweepOptions &Options, RunnerPool &Pool,
                   Report Partial);

/// Runs the command once more to leave its files, if it changes any.
void leaveFiles(RunnerPool &Pool, Progress &Line,
                const std::function<bool(const Observation &)> &IsUsual,
                Report &Result);

} // namespace ot

#endif
