// The intercepted functions of calls.def, as the runtime and the tools see
// them.
#ifndef OVERTHROW_CALLS_H
#define OVERTHROW_CALLS_H

#include <cstdint>

namespace __ot {

enum class CallId : uint16_t {
#define OT_CALL(Id, Name, Hook, Role, Symbol) Id,
#include "overthrow/calls.def"
};

/// The calls of watched.def are numbered from here.
constexpr unsigned FirstWatched = 1024;

/// What an Objective-C object comes from. It has no row, as it never fails.
constexpr CallId ObjCAlloc = static_cast<CallId>(FirstWatched - 1);

/// Nor has a change to a count of references.
constexpr CallId ReferenceCount = static_cast<CallId>(FirstWatched - 2);

constexpr CallId watchedCall(unsigned Row) {
  return static_cast<CallId>(FirstWatched + Row);
}

/// Any other call is numbered from here by a hash of its name, with a number
/// for each manner of failing: an error, a short transfer, an interruption.
constexpr unsigned FirstOther = 2048, MannerCount = 3;

inline constexpr const char *MannerNames[MannerCount] = {"error", "short",
                                                         "interrupt"};

constexpr CallId otherCall(uint64_t NameHash) {
  return static_cast<CallId>(FirstOther + NameHash % 20000 * MannerCount);
}
constexpr CallId inManner(CallId Id, unsigned Manner) {
  return static_cast<CallId>(static_cast<unsigned>(Id) + Manner);
}
constexpr unsigned mannerOf(uint64_t Id) {
  return Id < FirstOther ? 0 : (Id - FirstOther) % MannerCount;
}

enum class Effect {
  OpensDescriptor,
  OpensPair,
  OpensStream,
  OpensFolder,
  ClosesDescriptor,
  ClosesStream,
  ClosesFolder,
  Locks,
  LocksReadWrite,
  LocksSpin,
  LocksSemaphore,
  LocksOpaque,
  Unlocks,
  UnlocksOther,
  Flock,
  Lockf,
  Fcntl,
  StartsThread,
  ReleasesThread
};

enum class WatchId : uint8_t {
#define OT_WATCH(Id, Name, Does, Types) Id,
#include "overthrow/watched.def"
};

constexpr CallId watchedCall(WatchId Row) {
  return watchedCall(static_cast<unsigned>(Row));
}

/// Such calls are reported first. After a release, another thread could take
/// the resource and report before this one.
constexpr bool releases(Effect Does) {
  return Does == Effect::ClosesDescriptor || Does == Effect::ClosesStream ||
         Does == Effect::ClosesFolder || Does == Effect::Unlocks ||
         Does == Effect::UnlocksOther || Does == Effect::ReleasesThread;
}

inline Effect effectOf(CallId Watched) {
  static constexpr Effect Effects[] = {
#define OT_WATCH(Id, Name, Does, Types) Effect::Does,
#include "overthrow/watched.def"
  };
  return Effects[static_cast<unsigned>(Watched) - FirstWatched];
}

/// Takes a raw number, since records may hold anything.
inline const char *callName(uint64_t Id) {
  static constexpr const char *Names[] = {
#define OT_CALL(Id, Name, Hook, Role, Symbol) Name,
#include "overthrow/calls.def"
  };
  static constexpr const char *Watched[] = {
#define OT_WATCH(Id, Name, Does, Types) Name,
#include "overthrow/watched.def"
  };
  if (Id == static_cast<uint64_t>(ObjCAlloc))
    return "+alloc";
  if (Id - FirstWatched < sizeof Watched / sizeof *Watched)
    return Watched[Id - FirstWatched];
  return Id < sizeof Names / sizeof *Names ? Names[Id] : "call";
}

inline const char *callName(CallId Id) {
  return callName(static_cast<uint64_t>(Id));
}

constexpr bool isOperatorNew(CallId Id) {
  return Id >= CallId::New && Id <= CallId::NewArrayAlignedNothrow;
}

constexpr bool isOnlyOnWindows(CallId Id) {
  return Id >= CallId::Recalloc && Id <= CallId::ExitProcess;
}

constexpr bool isArrayDelete(CallId Id) {
  return Id >= CallId::DeleteArray && Id <= CallId::DeleteArraySizedAligned;
}

} // namespace __ot

#endif
