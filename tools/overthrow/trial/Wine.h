// Wine for one runner. Its server opens the files of every Windows program, so
// it has to run in the runner's sandbox, and it takes long to start, so it has
// to outlive each run. Hence a server of the runner's own, on a private prefix
// that shares the user's drives and has a copy of the registry.
#ifndef OT_TRIAL_WINE_H
#define OT_TRIAL_WINE_H

#include "records/Log.h"
#include "support/Environment.h"

#include <filesystem>

namespace ot {

bool startsWine(const std::vector<std::string> &Command);
/// The file of the program that the command runs, itself or through Wine.
std::string programOf(const std::vector<std::string> &Command);

class Wine {
public:
  /// Makes the prefix, and has the variables name it.
  Wine(std::string Launcher, Environment &Variables);
  Wine(const Wine &) = delete;
  Wine &operator=(const Wine &) = delete;
  ~Wine();

  /// For the process that is about to become the reaper. Wine's processes are
  /// not its descendants, and end when it does.
  void start() const;

  /// Where Wine keeps what is its own.
  const std::vector<std::string> &folders() const { return Folders; }
  /// Makes the modules' paths outlast the prefix.
  static void resolvePaths(Log &Facts);

private:
  std::string Launcher;
  Environment Variables;
  /// The first holds the prefix.
  std::vector<std::string> Folders;
};

} // namespace ot

#endif
