// Wrong output: a trial ends with the clean run's status, and another answer.
#ifndef OT_JUDGE_ANSWERS_H
#define OT_JUDGE_ANSWERS_H

#include "judge/Fault.h"

namespace ot {

/// Which parts of an answer are the same in every clean run, and so are
/// checked.
class Answers {
public:
  /// The first clean run sets the answer, and later ones may put it in doubt.
  /// Returns a note for each check that is turned off.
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
