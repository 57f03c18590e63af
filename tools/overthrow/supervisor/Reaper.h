// A reaper starts commands, one at a time, and keeps all their descendants.
// When a command has ended and had its time to linger, or the supervisor dies
// in any way, every one of them is ended. It is a process that inherits the
// orphans or, on Windows, a job object.
#ifndef OT_SUPERVISOR_REAPER_H
#define OT_SUPERVISOR_REAPER_H

#include "support/Descriptor.h"
#include "support/ProcessTree.h"

#include <algorithm>
#include <array>
#include <functional>
#include <memory>

namespace ot {

inline constexpr double SecondsToSave = 10;

struct Launch {
  std::vector<std::string> Arguments;
  std::vector<std::string> Variables;
  /// The standard input, output and error.
  std::array<int, 3> Streams{0, 1, 2};
  /// Whether it is the user's own run, which has the terminal and may dump
  /// core.
  bool Foreground = false;

  /// How long descendants that outlive the first process have to end by
  /// themselves.
  double LingerSeconds = 0;
  /// If not zero, a number that its descendants inherit even with no variables.
  uint64_t InheritedMark = 0;
  /// Whether its address space is laid out the same each time.
  bool FixesAddresses = false;
};

struct Termination {
  /// Why it could not be started, as an errno; else zero.
  int StartError = 0;
  /// As in Status.h.
  int Status = 0;
  /// Of all its processes, and of the largest.
  double CpuSeconds = 0;
  uint64_t PeakBytes = 0;
  /// Whether any descendant outlived the first process, and had to be killed.
  bool HadOrphans = false;
  bool KilledOrphans = false;
  /// Hashes of the paths of the first programs that were.
  std::array<size_t, 16> KilledPrograms{};

  bool killed(const std::string &Program) const {
    return std::count(KilledPrograms.begin(), KilledPrograms.end(),
                      std::hash<std::string>()(Program));
  }
};

/// What runs first in a reaper's process. Either may be empty.
struct Enclosure {
  /// Gets the socket that the reaper needs. It closes the other private
  /// descriptors, and returns in the process that is to be the reaper.
  std::function<void(int Socket)> Enclose;
  /// Then runs in that process.
  std::function<void()> Prepare;
};

class Reaper {
public:
  /// Forks, so make reapers while there are no other threads.
  explicit Reaper(const Enclosure &Around = {});
  Reaper(const Reaper &) = delete;
  Reaper &operator=(const Reaper &) = delete;
  ~Reaper();

  void start(const Launch &Command);
  /// To all the command's processes, which then have time to end by themselves.
  /// Zero gives them only the time.
  void signal(int Number);
  void kill();

  /// Readable once finish() would not wait.
  int descriptor() const;
  /// When this returns, no descendant is left.
  Termination finish();

  /// The parent of the command's first process.
  ProcessId pid() const;
  /// The command's.
  std::vector<ProcessId> processes() const;
  /// Of them all or, where processes are forked, of one and its descendants.
  TreeSample sample(ProcessId Top = 0);

  enum Action { Kill, Pause, Resume };
  /// Acts at once on one of the command's processes, or with zero on all.
  /// Returns whether there was any.
  bool control(Action What, ProcessId Only = 0);

private:
  struct State;
  std::unique_ptr<State> Own;
};

} // namespace ot

#endif
