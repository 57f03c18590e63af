// The calling thread's pauses.
#ifndef OT_CORE_PAUSES_H
#define OT_CORE_PAUSES_H

#include "core/State.h"

namespace __ot {

inline bool isPaused() {
  if (!ThisThread.PauseDepth)
    return false;
  const Pause &Innermost = ThisThread.Pauses[ThisThread.PauseDepth - 1];
  return Innermost.Endless || Innermost.Left;
}

/// Returns whether the innermost pause spares one more allocation.
inline bool spendPause() {
  if (!isPaused())
    return false;
  --ThisThread.Pauses[ThisThread.PauseDepth - 1].Left;
  return true;
}

} // namespace __ot

#endif
