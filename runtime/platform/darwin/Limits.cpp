// What the runtime does not do on macOS, said through the usual interfaces.
// docs/reference/platforms.md lists it for users.
#include "platform/Handles.h"
#include "platform/Signals.h"
#include "platform/Threads.h"

// The linker leaves no symbol undefined without -U, so the optional ones get
// definitions that any other replaces.
extern "C" {
char __libc_single_threaded;
OT_WEAK OT_HIDDEN int __llvm_profile_dump() { return 0; }
}

namespace __ot {

// There is no signal that a program can neither block nor handle.
void observeProbes(protocol::Header &,
                   bool (*)(const SignalContext &, uint64_t)) {}
bool whileOthersAreStopped(FunctionRef<void(const StoppedThread *, size_t)>) {
  return false;
}

// A lock's insides are private, so none is ever called held.
bool isLockedAgain(uintptr_t) { return false; }
bool looksLocked(protocol::Resource, uintptr_t) { return false; }
bool isAwaited(protocol::Resource, uintptr_t, uintptr_t) { return false; }
bool threadLives(long) { return true; }
bool setsFileLock(int) { return false; }
bool findWatchedFunction(const void *, WatchId &) { return false; }

} // namespace __ot
