// Gathers the profiles that runs with clang's source coverage write.
#ifndef OT_EXECUTION_PROFILES_H
#define OT_EXECUTION_PROFILES_H

#include "report/Report.h"

namespace ot {

class Profiles {
public:
  /// From now on, the programs that this process starts write to a folder of
  /// its own.
  Profiles();
  Profiles(const Profiles &) = delete;
  Profiles &operator=(const Profiles &) = delete;
  ~Profiles();

  const std::string &folder() const { return Folder; }
  static bool existIn(const std::string &Folder);

  /// Writes one indexed profile if there are any, and says so in the report.
  void mergeInto(const std::string &Path, bool WasAskedFor,
                 Report &Result) const;

private:
  std::string Folder;
};

} // namespace ot

#endif
