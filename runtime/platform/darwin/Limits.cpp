// What the runtime does not do on macOS, said through the usual interfaces.
// docs/macos.md lists it for users.
#include "backstop/Allocator.h"
#include "checks/Sanitizers.h"
#include "fuzz/Harness.h"
#include "platform/Handles.h"
#include "platform/Signals.h"
#include "platform/Threads.h"

// The linker leaves no symbol undefined without -U, so the optional ones get
// definitions that any other replaces.
extern "C" {
char __libc_single_threaded;
OT_WEAK OT_HIDDEN int __llvm_profile_dump() { return 0; }
}

int __ot_fuzz(ot_harness Harness, const uint8_t *Data, size_t Size, ot_site) {
  return Harness(Data, Size);
}

namespace __ot {

// There is no signal that a program can neither block nor handle.
void observeProbes(void (*)(const Interruption &)) {}
bool whileOthersAreStopped(FunctionRef<void(const StoppedThread *, size_t)>) {
  return false;
}

// A mutex's insides are private, so none is ever called held.
bool isLockedAgain(uintptr_t) { return false; }
MutexState inspectMutex(uintptr_t) { return {}; }

bool isFuzzersCall(const Call &) { return false; }
bool failsForFuzzer(const Call &, uint32_t) { return false; }

void relaySanitizerReports() {}
bool findFakeFrame(void *, void **, void **) { return false; }
bool failSanitizersNew(Call, void *) { return false; }

} // namespace __ot
