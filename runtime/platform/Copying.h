// Copies of the process that cannot affect anything outside themselves.
#ifndef OT_PLATFORM_COPYING_H
#define OT_PLATFORM_COPYING_H

#include "overthrow/protocol.h"
#include "support/Compiler.h"

namespace __ot {

/// Why a copy made now would not act as the process itself would. `OwnShared`
/// is the one shared mapping that does not count.
protocol::Obstacle obstacleToCopying(const void *OwnShared);

/// Like fork, but runs no handlers, keeps the thread's id as the C library
/// knows it, and is invisible to the program's own wait.
int copyProcess();
/// Returns its wait status. Clears `Published` before the id can be used again.
int awaitCopy(int Copy, std::atomic<int32_t> &Published);

bool notifyTool(const char *Path);
/// For a 32-bit word in shared memory.
void awaitChange(const void *Word, uint32_t From);

class SignalBlocker {
public:
  SignalBlocker();
  SignalBlocker(const SignalBlocker &) = delete;
  SignalBlocker &operator=(const SignalBlocker &) = delete;
  ~SignalBlocker();

private:
  uint64_t Before = 0;
};

struct Confinement {
  /// The copy goes by this id.
  int OriginalPid;
  /// The inodes of the pipes for standard output and error.
  const uint64_t *StreamFiles;
  /// Takes what the copy writes to those. Returns false if it cannot.
  bool (*Capture)(int Stream, const char *Bytes, size_t Size);
  std::atomic<protocol::Obstacle> *Stopped;
};

/// From here on, the copy ends, saying why, before any outside effect.
void confineCopy(const Confinement &Rules);

namespace detail {
extern OT_HIDDEN bool IsCopy;
/// In a snapshot and its copies.
extern OT_HIDDEN bool IsDetached;
/// Whether some shared pages, now only readable, could be made writable.
extern OT_HIDDEN bool HasSharedPages;
/// Whether some of those are out of the sandbox's sight.
extern OT_HIDDEN bool HasUnnamedPages;
/// The kernel reads it at each system call of a copy.
extern OT_HIDDEN volatile char CallsAreChecked;
} // namespace detail

inline bool isCopy() { return detail::IsCopy; }

/// For the runtime's own work in a copy, which is known to be harmless.
class ConfinementBypass {
public:
  ConfinementBypass() { detail::CallsAreChecked = 0; }
  ConfinementBypass(const ConfinementBypass &) = delete;
  ConfinementBypass &operator=(const ConfinementBypass &) = delete;
  ~ConfinementBypass() { detail::CallsAreChecked = Before; }

private:
  char Before = detail::CallsAreChecked;
};

} // namespace __ot

#endif
