#ifndef OT_EXECUTION_RETRYPOLICY_H
#define OT_EXECUTION_RETRYPOLICY_H

#include "execution/Trial.h"

#include <mutex>

namespace ot {

/// Each has more generous limits than the first; the last also runs alone.
enum class Attempt { Usual, Generous, Alone };

/// Decides whether a trial's verdict may be an accident of the machine, and so
/// needs another attempt. Thread-safe.
class RetryPolicy {
public:
  /// With a timeout of the user's, a trial that exceeds it is a hang.
  explicit RetryPolicy(bool HasUsersTimeout)
      : HasUsersTimeout(HasUsersTimeout) {}

  std::optional<Attempt> after(Attempt Last, const Trial &Result,
                               bool HasOtherWorkers);

private:
  bool HasUsersTimeout;
  std::mutex Mutex;
  /// By id, the hangs that outlasted the generous limits.
  std::set<std::string> ProvenHangs;
};

} // namespace ot

#endif
