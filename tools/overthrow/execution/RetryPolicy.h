#ifndef OT_EXECUTION_RETRYPOLICY_H
#define OT_EXECUTION_RETRYPOLICY_H

#include "execution/Trial.h"

#include <mutex>

namespace ot {

/// Their limits rise up to Generous; the last also runs alone.
enum class Attempt { Brief, Usual, Generous, Alone };

/// Decides whether a trial's verdict may be an accident of the machine, and so
/// needs another attempt. Thread-safe.
class RetryPolicy {
public:
  /// With a timeout of the user's, a trial that exceeds it is a hang.
  explicit RetryPolicy(bool HasUsersTimeout)
      : HasUsersTimeout(HasUsersTimeout) {}

  /// Once an endless loop is known, trials are looked at sooner.
  Attempt first();
  /// For a hang that a copy has shown within the usual limits. Its later trials
  /// can stop early, as the finding is yet to be confirmed.
  void suspect(const Trial &Result);
  bool isKnownHang(const Trial &Result);
  bool isProven(const std::string &Id);
  std::optional<Attempt> after(Attempt Last, const Trial &Result,
                               bool HasOtherWorkers);

private:
  bool HasUsersTimeout;
  std::mutex Mutex;
  /// By id, the hangs that outlasted the generous limits.
  std::set<std::string> ProvenHangs;
  /// Those, and the suspected ones, if they spin.
  std::set<std::string> KnownLoops;
};

} // namespace ot

#endif
