#ifndef OT_CORE_FAILURE_H
#define OT_CORE_FAILURE_H

#include <cstdint>

namespace __ot {

/// What a call does in place of its work.
struct Failure {
  enum Manner : uint8_t { Error, Short, Interrupted };

  Manner How = Error;
  /// Without these, the function's usual failure applies.
  bool HasResult = false, HasErrno = false;
  intptr_t Result = 0;
  int Errno = 0;
};

/// By manner.
inline constexpr Failure UsualFailures[] = {
    {Failure::Error}, {Failure::Short}, {Failure::Interrupted}};

} // namespace __ot

#endif
