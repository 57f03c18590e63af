#include "execution/RetryPolicy.h"

namespace ot {

std::optional<Attempt> RetryPolicy::after(Attempt Last, const Trial &Result,
                                          bool HasOtherWorkers) {
  // The other trials may have been what filled the memory, or would have seen
  // what this one was about to change.
  if (Last != Attempt::Alone &&
      (isForMemory(Result.Stopped) || Result.WasRefused ||
       (Result.Stopped == Stop::NoRoom && HasOtherWorkers)))
    return Attempt::Alone;
  // An error path may just be slow, and threads may have raced.
  bool IsInDoubt = Result.Judgement.MissedPoint;
  if (const Diagnostic *Hang = Result.Judgement.find(Kind::Hang)) {
    std::lock_guard Guard(Mutex);
    if (Last != Attempt::Usual)
      ProvenHangs.insert(Hang->id());
    IsInDoubt = !HasUsersTimeout && !ProvenHangs.count(Hang->id());
  }
  if (Last == Attempt::Usual && IsInDoubt)
    return Attempt::Generous;
  return std::nullopt;
}

} // namespace ot
