// Sees what a command and its descendants write. Results are unchanged, but for
// EINTR if a handler without SA_RESTART runs just as a call is held.
#ifndef OT_SUPERVISOR_WRITEWATCH_H
#define OT_SUPERVISOR_WRITEWATCH_H

#include <memory>
#include <set>
#include <string>
#include <vector>

namespace ot {

struct Writes {
  /// False where the system cannot tell.
  bool Known = false;
  /// Opened for writing, created, removed, renamed, linked, truncated or bound
  /// as a socket. They are absolute, with the links in their folders resolved.
  std::set<std::string> Paths;
  /// Those of the paths that were opened for appending.
  std::set<std::string> Appended;
  /// Fixed ports or names that it binds, and servers that it connects to.
  std::set<std::string> Addresses;
};

/// Serves one command. It runs a thread, so make reapers first.
class WriteWatch {
public:
  WriteWatch();
  ~WriteWatch();

  /// For Launch::Watcher.
  int descriptor() const;
  /// Call it once the command has ended, or if it never started.
  Writes finish();

private:
  class Observer;
  std::unique_ptr<Observer> Watching;
};

/// The reaper's side: what makes a process report to a WriteWatch.
class WriteFilter {
public:
  WriteFilter();
  /// Safe after vfork. Where the system refuses, the process goes unwatched.
  /// Returns false, with errno set, if the WriteWatch has gone.
  bool install(int Watcher);

private:
  std::string Program;
  /// Allocated ahead of the vfork.
  std::vector<int> Listener{-1};
};

} // namespace ot

#endif
