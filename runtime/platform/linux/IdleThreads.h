// The threads that a copy of the process can do without. Each waits, with no
// time limit, for a wake-up that only this process can give. So the copy acts
// as the process would until it is about to wake one, or to wait.
#ifndef OT_PLATFORM_LINUX_IDLETHREADS_H
#define OT_PLATFORM_LINUX_IDLETHREADS_H

#include "core/Storage.h"
#include "platform/Threads.h"

namespace __ot {

struct IdleThread {
  long Id;
  /// The word that it waits on. Inverted, so that it keeps no block reachable.
  uintptr_t NotAwaited;
  /// The part of its stack that is in use, with its thread-local storage.
  Range Stack;
  uint64_t Switches;
};

/// Lists the other threads, and returns false unless all of them are idle.
bool findIdleThreads();
/// In a copy, the threads that it lacks; elsewhere, none.
const Array<IdleThread> &absentThreads();

} // namespace __ot

#endif
