// The calls of fallible.def, as the runtime and the tools see them.
#ifndef OVERTHROW_FALLIBLE_H
#define OVERTHROW_FALLIBLE_H

#include "overthrow/calls.h"

#include <cerrno>
#include <cstring>
#include <netdb.h>

namespace __ot {

enum class CallKind : uint8_t {
  Plain,
  /// It returns an object from the heap, so it fails when memory is short.
  Allocates,
  /// It moves bytes through the descriptor that is its first argument, and so
  /// can also come up short or be interrupted.
  Reads,
  Writes,
  /// It releases its argument even when it fails.
  ClosesDescriptor,
  ClosesStream,
  /// Its error is told by dlerror.
  Loads,
  /// Its result is the error number.
  ReturnsError,
  /// It hardly ever fails, so `--calls all` leaves it out.
  OnlyByName,
};

constexpr unsigned TransferSizeArgument = 2;

struct FallibleCall {
  const char *Name;
  intptr_t Result;
  /// Zero if errno is left alone.
  int Errno;
  CallKind Kind;
  /// The place of its FILE argument, or -1.
  int Stream;
};

inline constexpr FallibleCall FallibleCalls[] = {
#define OT_FALLIBLE(Id, Name, Types, Result, Errno, Kind, Stream)              \
  {Name, Result, Errno, CallKind::Kind, Stream},
#include "overthrow/fallible.def"
};

/// Whether a call of that name can be failed without --ot-intercept.
inline bool isInterceptedByDefault(const char *Wanted) {
  enum Role { Allocates, Releases, Exits };
  static constexpr struct {
    const char *Name;
    Role Does;
  } Hooked[] = {
#define OT_CALL(Id, Name, Hook, Does, Symbol) {Name, Does},
#include "overthrow/calls.def"
  };
  for (const auto &Each : Hooked)
    if (Each.Does == Allocates && strcmp(Each.Name, Wanted) == 0)
      return true;
  for (const FallibleCall &Each : FallibleCalls)
    if (strcmp(Each.Name, Wanted) == 0)
      return true;
  return false;
}

} // namespace __ot

#endif
