// What the runtime does not do on macOS, said through the usual interfaces.
// docs/macos.md lists it for users.
#include "backstop/Allocator.h"
#include "checks/Sanitizers.h"
#include "fuzz/Harness.h"
#include "platform/Copying.h"
#include "platform/Handles.h"
#include "platform/Signals.h"
#include "platform/Threads.h"

#include <csignal>

// The linker leaves no symbol undefined without -U, so the optional ones get
// definitions that any other replaces.
extern "C" {
#define OT_FEATURE(Id, Flag, Global, Help)                                     \
  extern OT_WEAK OT_HIDDEN const char Global = 0;
#include "overthrow/features.def"
char __libc_single_threaded;
OT_WEAK OT_HIDDEN int __llvm_profile_dump() { return 0; }
}

int __ot_fuzz(ot_harness Harness, const uint8_t *Data, size_t Size, ot_site) {
  return Harness(Data, Size);
}

namespace __ot {

// A copy could not be kept from outside effects, so every point is rerun.
bool detail::IsCopy, detail::HasSharedPages;
volatile char detail::CallsAreChecked;
protocol::Obstacle obstacleToCopying(const void *) {
  return protocol::Obstacle::Unsupported;
}
int copyProcess() { return -1; }
int awaitCopy(int, std::atomic<int32_t> &) { return 0; }
void confineCopy(const Confinement &) {}
bool ringBell(const char *) { return false; }
void awaitChange(const void *, uint32_t) {}
HeldSignals::HeldSignals() {
  sigset_t All = ~0U, Old = 0;
  pthread_sigmask(SIG_SETMASK, &All, &Old);
  Before = Old;
}

HeldSignals::~HeldSignals() {
  sigset_t Old = Before;
  pthread_sigmask(SIG_SETMASK, &Old, nullptr);
}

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
