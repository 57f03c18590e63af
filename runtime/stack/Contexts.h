// Contexts: the stacks above calls, with recursion folded, each stored once.
// Thread-safe. Callers hold none of the runtime's locks.
#ifndef OT_STACK_CONTEXTS_H
#define OT_STACK_CONTEXTS_H

#include "core/Call.h"
#include "core/Mutex.h"
#include "core/State.h"
#include "stack/Unwinder.h"

namespace __ot {

struct Context {
  /// The same in every run of one build, wherever its modules are loaded.
  uint64_t Hash;
  /// A copy, which outlives its module; null for a call without one.
  const char *Site;
  CallId Call;
  bool InRegion;
  /// For a call with no site: the least choice of libraries that fails it, if
  /// any.
  protocol::Libraries FailsWith;
  bool FromLoader;
  /// Whether it is an operator new whose failure the C++ library would hide.
  bool IsVital;
  /// Whether the call is made for code that a sweep leaves alone.
  bool IsSpared;
  /// Whether no earlier run of the sweep has reached it.
  bool IsNew;
  /// Zero unless the call is made for a test program's code under test.
  uint64_t SharedHash;
  /// Whether recordHabit, and whether a misuse, has been recorded for it.
  std::atomic<bool> HasHabit, HasMisuse;
  /// Whether a reference to one of its blocks has been released, and how many
  /// changes of counts there had been when theirs were last recorded.
  std::atomic<bool> HasCounts;
  std::atomic<uint16_t> CountsRecorded;
  uint16_t Depth;
  /// In the protocol's form, innermost first.
  const uintptr_t *Frames;
  uint32_t Id, NextInBucket;

  /// Where its occurrences are counted, and for which process and test.
  std::atomic<void *> Counter;
  std::atomic<uint64_t> CountedIn;
  /// The counter of a context that has no record.
  uint64_t Unlisted;

  /// As in ContextFacts.
  uint64_t key() const { return SharedHash ? SharedHash : Hash; }
};

/// As a limit of frames: all of them. The quick walk stops at this many.
constexpr unsigned WholeStack = 2048;

/// Number 0 is an empty context, which stands in when there is no room.
Context &contextById(uint32_t Id);

/// Rewrites return addresses as the protocol's frames.
void encodeFrames(uintptr_t *Stack, unsigned Depth);

/// Brings the list of modules up to date, and drops what a change outdates.
void noticeModuleChanges();
/// The same, but later: the loader is at work now.
void expectModuleChanges();

void visitContextMutexes(MutexVisitor Visit);

namespace detail {

constexpr unsigned ContextIdBits = 24;
/// Each word is a hash of raw return addresses, with a context's id in its low
/// bits.
extern OT_HIDDEN Cache<32768> ContextCache;

uint32_t internContext(const Call &Info, unsigned Limit, uint64_t RawHash);

} // namespace detail

OT_INLINE uint32_t contextOf(const Call &Info,
                             unsigned Limit = Process.StackDepth) {
  using namespace detail;
  if (OT_UNLIKELY(Process.ModulesMayChange.load(std::memory_order_relaxed)))
    noticeModuleChanges();
  Frame At = Info.Caller;
  uint64_t Hash = static_cast<uint64_t>(Info.Id) << 1 | inRegion();
  unsigned Left = Limit;
  const uintptr_t Root = ThisThread.RootPc;
  do {
    Hash = (Hash << 23 | Hash >> 41) * 0x9e3779b97f4a7c15 + At.Pc;
  } while (--Left && stepOut(At) && At.Pc != Root);
  Hash = (Hash ^ Hash >> 32) * 0xd6e8feb86659fd93;
  Hash ^= Hash >> 32;
  uint64_t Cached = ContextCache.slot(Hash).load(std::memory_order_acquire);
  if (OT_LIKELY((Cached ^ Hash) >> ContextIdBits == 0))
    return Cached & ((1U << ContextIdBits) - 1);
  return internContext(Info, Limit, Hash);
}

} // namespace __ot

#endif
