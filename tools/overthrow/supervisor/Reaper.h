// A reaper is a process that starts commands, one at a time, and inherits all
// their orphans. When a command has ended and had its time to linger, or the
// supervisor dies in any way, the reaper ends every descendant.
#ifndef OT_SUPERVISOR_REAPER_H
#define OT_SUPERVISOR_REAPER_H

#include "supervisor/Messages.h"

#include <functional>
#include <sys/types.h>

namespace ot {

inline constexpr double SecondsToSave = 10;

/// Runs in a new process, with the socket that the reaper needs. It closes the
/// other private descriptors, and returns in the process that is to be the
/// reaper.
using Enclosure = std::function<void(int Socket)>;

class Reaper {
public:
  /// Forks, so make reapers while there are no other threads.
  explicit Reaper(const Enclosure &Enclose = {});
  Reaper(const Reaper &) = delete;
  Reaper &operator=(const Reaper &) = delete;
  ~Reaper();

  void start(const Launch &Command);
  /// To all the command's processes, which then have time to end by themselves.
  /// Zero gives them only the time.
  void signal(int Number);
  void kill();

  /// Readable once finish() would not wait.
  int descriptor() const { return Socket.get(); }
  /// When this returns, no descendant is left.
  Termination finish();

  pid_t pid() const { return Pid; }

private:
  Descriptor Socket;
  /// The child is the reaper or, with an enclosure, its parent.
  pid_t Child, Pid = 0;
};

/// The reaper's own side.
[[noreturn]] void serveAsReaper(int Socket);

} // namespace ot

#endif
