// Wrong output: a trial ends with the clean run's status, and another answer.
#ifndef OT_JUDGE_EXPECTEDOUTPUT_H
#define OT_JUDGE_EXPECTEDOUTPUT_H

#include "judge/ExpectedFiles.h"

namespace ot {

/// The status, output and files of the clean runs. Only the parts that are the
/// same in all of them are checked.
class ExpectedOutput {
public:
  /// The first clean run sets what is expected, and later ones may contradict
  /// it. Returns a note for each check that is turned off.
  std::vector<std::string> learn(const Observation &Clean);
  void ignoreOutput() { ChecksOutput = false; }
  /// A named file must be written anew. Others are compared if `AlsoOthers`.
  void chooseFiles(std::set<std::string> Named, bool AlsoOthers) {
    NamedFiles = std::move(Named);
    ComparesOthers = AlsoOthers;
  }
  void ignoreFiles(std::vector<std::string> Globs) {
    Files.Ignored = std::move(Globs);
  }

  /// Whether one of a fault's WrongParts is the same in all clean runs so far.
  bool isSteady(const std::string &Part) const;
  /// Whether a run with nothing failed agrees with the clean runs.
  bool isMetBy(const Observation &Run) const;
  std::optional<Fault> judgeFileLeak(Evidence &Case) const {
    return Files.judgeLeak(Case);
  }
  std::optional<Fault> judgeDataLoss(Evidence &Case) const {
    return Files.judgeLoss(Case, Out);
  }

  bool hasCleanStatus(const Observation &Run) const {
    return Run.Ended.Status == Status;
  }
  bool hasCleanOutput(const Observation &Run) const { return Run.Out == Out; }
  std::optional<Fault> judge(Evidence &Case) const;

private:
  bool mayReportFailure(Evidence &Case) const;
  std::vector<std::string> wrongFiles(const Observation &Run) const;

  std::optional<int> Status;
  Output Out, Err;
  bool ChecksOutput = true;
  bool StatusIsSteady = true;
  bool ComparesOthers = true;
  std::set<std::string> NamedFiles;
  ExpectedFiles Files;
};

} // namespace ot

#endif
