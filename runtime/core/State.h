// The state that every hook looks at. All of it is valid before any
// initializer has run.
#ifndef OT_CORE_STATE_H
#define OT_CORE_STATE_H

#include "core/Call.h"
#include "core/Failure.h"
#include "overthrow/protocol.h"
#include "support/Compiler.h"

namespace __ot {

class FailurePolicy;

enum class Region : uint8_t { NeverEntered, Inside, Left };

struct alignas(64) ProcessState {
  /// The hooks only forward. False until the runtime has started.
  std::atomic<bool> Dormant{false};
  std::atomic<bool> Started{false};
  /// Whether `overthrow` listens.
  bool Supervised = false;
  /// What a sweep turns on: the checks of descriptors and mutexes, the
  /// functions of scope.h, a coverage profile at a crash, and failures inside
  /// libraries.
  bool TracksResources = false, HasTestScopes = false, SavesProfile = false;
  protocol::Libraries AlsoFail = protocol::Libraries::None;
  protocol::TestMode Tests = protocol::TestMode::None;
  /// Whether accounts are kept outside activations too.
  bool AlwaysAccounting = false;
  /// The features that some module was built with, less those turned off.
  std::atomic<uint32_t> Features{0};
  /// Whether blocks are filled, and releases are checked.
  bool Poisoning = false;
  /// Whether guard bytes follow the program's own blocks.
  bool Guarding = false;
  /// Whether calls other than allocations may fail.
  bool Intercepting = false;
  /// Between activateOverthrower and deactivateOverthrower.
  std::atomic<Region> Activation{Region::NeverEntered};
  std::atomic<bool> ModulesMayChange{false};
  /// Some block is not in the accounts, for want of memory.
  std::atomic<bool> LostTrack{false};
  unsigned StackDepth = 0;
  /// The count of allocations at the first failure; zero until then.
  std::atomic<uint32_t> FirstFailure{0};
  protocol::Backstop Accounts = protocol::Backstop::Inactive;
};

constexpr unsigned MaxPauses = 16;

struct Pause {
  bool Endless;
  unsigned Left;
};

struct ThreadState {
  /// In the runtime or in the allocator beneath it: calls pass straight on.
  bool InRuntime;
  bool Prepared;
  bool HoldsAllLocks;
  uint8_t PauseDepth;
  /// In a fuzzer's harness or the check of a guarantee.
  const FailurePolicy *Policy;
  /// While an intercepted call such as strdup runs: where its caller's stack
  /// ends, and the label for what it allocates on the way.
  uintptr_t OuterStack;
  Label OuterLabel;
  /// Where that call returns to, if the program has mocks; else zero.
  uintptr_t MockCaller;
  /// The return address in the C library's code that started the thread, if
  /// known.
  uintptr_t RootPc;
  /// How the latest allocation is to fail; null for the usual way.
  const Failure *Outcome;
  /// The frame to which a failing allocator of the program's returns, and its
  /// code.
  Frame ShortCall;
  uintptr_t ShortFunction;
  /// For triggers.
  unsigned LocksHeld;
  ot_site LastUnlock;
  /// Allocation numbers set aside for this thread.
  uint64_t LastNumber, NumbersEnd;
  Pause Pauses[MaxPauses];
};

extern OT_HIDDEN ProcessState Process;
extern OT_HIDDEN __thread ThreadState ThisThread;

OT_INLINE bool isDormant() {
  return Process.Dormant.load(std::memory_order_acquire);
}

inline void setDormant(bool Dormant) {
  __atomic_store_n(&__ot_watching, !Dormant, __ATOMIC_RELAXED);
  Process.Dormant = Dormant;
}

OT_INLINE bool inRegion() {
  return Process.Activation.load(std::memory_order_relaxed) == Region::Inside;
}

/// Marks the thread as inside the runtime, so that the allocations of the code
/// that it calls, or of a signal handler, go straight to the real allocator.
class RecursionGuard {
public:
  OT_INLINE RecursionGuard() : Was(ThisThread.InRuntime) {
    ThisThread.InRuntime = true;
    std::atomic_signal_fence(std::memory_order_seq_cst);
  }
  RecursionGuard(const RecursionGuard &) = delete;
  RecursionGuard &operator=(const RecursionGuard &) = delete;
  OT_INLINE ~RecursionGuard() {
    std::atomic_signal_fence(std::memory_order_seq_cst);
    ThisThread.InRuntime = Was;
  }

private:
  bool Was;
};

/// Starts the runtime if need be, and readies the calling thread. Returns
/// whether calls are accounted for.
bool prepareThread();

/// Whether to account for the current call, and not just forward it.
OT_INLINE bool isWatching() {
  if (OT_UNLIKELY(ThisThread.InRuntime))
    return false;
  return OT_LIKELY(ThisThread.Prepared) ? !isDormant() : prepareThread();
}

} // namespace __ot

#endif
