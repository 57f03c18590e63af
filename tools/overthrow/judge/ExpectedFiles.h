// What the clean runs do to files, and the faults of a trial that does
// otherwise.
#ifndef OT_JUDGE_EXPECTEDFILES_H
#define OT_JUDGE_EXPECTEDFILES_H

#include "judge/Fault.h"

namespace ot {

class ExpectedFiles {
public:
  /// The first clean run sets what is expected, and later ones may contradict
  /// it. Returns the files that this one shows to be unsteady.
  std::vector<std::string> learn(const Effects &Clean);

  /// Whether every clean run leaves the file the same.
  bool isSteady(const std::string &Path) const {
    return Reference.count(Path) && !Unsteady.count(Path);
  }
  /// As the clean run leaves it, and as the trial does.
  std::pair<const FileState &, const FileState &>
  versions(const std::string &Path, const Effects &Trial) const;
  /// The steady files that the trial leaves otherwise, logs last.
  std::vector<std::string> differences(const Effects &Trial) const;

  std::optional<Fault> judgeLeak(Evidence &Case) const;
  std::optional<Fault> judgeLoss(Evidence &Case, const Output &CleanOut) const;

  /// Globs for the files that are not judged.
  std::vector<std::string> Ignored;

private:
  bool isIgnored(const std::string &Path) const;
  bool isTemporary(const std::string &Path) const;
  bool isWhole(const std::string &Path, const Effects &Trial) const;
  bool isConsumed(const std::string &Path) const;
  std::optional<std::string> brokenOutputOf(const std::string &Path,
                                            Evidence &Case,
                                            const Output &CleanOut) const;
  Fault faultAt(Evidence &Case, Kind What, const std::string &Path,
                CallTime When) const;

  std::map<std::string, FileChange> Reference;
  std::map<std::string, uint64_t> Reads;
  std::set<std::string> Unsteady;
  /// The paths that later clean runs did not use, and globs for them.
  std::set<std::string> VaryingPaths, Varying;
  unsigned Runs = 0;
};

} // namespace ot

#endif
