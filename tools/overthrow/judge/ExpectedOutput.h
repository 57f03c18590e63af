// Wrong output: a trial ends with the clean run's status, and another answer.
#ifndef OT_JUDGE_EXPECTEDOUTPUT_H
#define OT_JUDGE_EXPECTEDOUTPUT_H

#include "judge/Fault.h"

namespace ot {

/// The status, output and files of the clean runs. Only the parts that are the
/// same in all of them are checked.
class ExpectedOutput {
public:
  /// The first clean run sets what is expected, and later ones may contradict
  /// it. Returns a note for each check that is turned off.
  std::vector<std::string> learn(const Observation &Clean);
  void ignoreOutput() { ChecksOutput = false; }

  bool hasCleanStatus(const Observation &Run) const {
    return Run.Ended.Status == Status;
  }
  bool hasCleanOutput(const Observation &Run) const { return Run.Out == Out; }
  std::optional<Fault> judge(Evidence &Case) const;

private:
  std::optional<int> Status;
  Output Out, Err;
  bool ChecksOutput = true;
  bool StatusIsSteady = true;
  std::map<std::string, std::optional<Output>> Files;
};

} // namespace ot

#endif
