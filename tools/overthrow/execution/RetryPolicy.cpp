#include "execution/RetryPolicy.h"

namespace ot {

Attempt RetryPolicy::first() {
  std::lock_guard Guard(Mutex);
  return HasUsersTimeout || KnownLoops.empty() ? Attempt::Usual
                                               : Attempt::Brief;
}

void RetryPolicy::suspect(const Trial &Result) {
  std::lock_guard Guard(Mutex);
  if (const Diagnostic *Hang = Result.Judgement.find(Kind::Hang);
      Hang && Result.Stopped == Stop::Spinning)
    KnownLoops.insert(Hang->id());
}

bool RetryPolicy::isKnownHang(const Trial &Result) {
  std::lock_guard Guard(Mutex);
  const Diagnostic *Hang = Result.Judgement.find(Kind::Hang);
  return Hang && KnownLoops.count(Hang->id());
}

bool RetryPolicy::isProven(const std::string &Id) {
  std::lock_guard Guard(Mutex);
  return ProvenHangs.count(Id);
}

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
  const Diagnostic *Hang = Result.Judgement.find(Kind::Hang);
  if (Hang && Last > Attempt::Usual) {
    suspect(Result);
    std::lock_guard Guard(Mutex);
    ProvenHangs.insert(Hang->id());
  } else if (Hang) {
    IsInDoubt = !HasUsersTimeout && !isProven(Hang->id());
  } else if (Last == Attempt::Brief && Result.Stopped == Stop::Spinning) {
    return Attempt::Usual;
  }
  if (Last <= Attempt::Usual && IsInDoubt)
    return Attempt::Generous;
  return std::nullopt;
}

} // namespace ot
