// The calls of fallible.def, as the runtime and the tools see them.
#ifndef OVERTHROW_FALLIBLE_H
#define OVERTHROW_FALLIBLE_H

#include "overthrow/calls.h"

#include <cerrno>
#include <cstring>

namespace __ot {

/// What getaddrinfo returns for want of memory.
#if defined(_WIN32)
constexpr int LookupLacksMemory = 8;
#elif defined(__APPLE__)
constexpr int LookupLacksMemory = 6;
#else
constexpr int LookupLacksMemory = -10;
#endif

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
  ClosesFolder,
  Reopens,
  /// These use a stream's buffer, and can fail only when that does not suffice.
  ReadsItems,
  ReadsLine,
  ReadsByte,
  WritesItems,
  WritesText,
  WritesByte,
  Formats,
  FormatsList,
  Flushes,
  /// Its error is told by dlerror.
  Loads,
  /// Its result is the error number.
  ReturnsError,
  /// It hardly ever fails, so `--calls all` leaves it out.
  OnlyByName,
};

enum class FallibleId : uint8_t {
#define OT_FALLIBLE(Id, Name, Types, Result, Errno, Kind, Stream) Id,
#include "overthrow/fallible.def"
};

constexpr unsigned TransferSizeArgument = 2;
/// In place of the index of a FILE argument.
constexpr int StandardOutput = -2;

struct FallibleCall {
  const char *Name;
  intptr_t Result;
  /// Zero if errno is left alone.
  int Errno;
  CallKind Kind;
  /// The place of its FILE argument, StandardOutput or -1.
  int Stream;

  constexpr bool transfers() const {
    return Kind == CallKind::Reads || Kind == CallKind::Writes;
  }
  constexpr bool readsStream() const {
    return Kind >= CallKind::ReadsItems && Kind <= CallKind::ReadsByte;
  }
  constexpr bool writesStream() const {
    return Kind >= CallKind::WritesItems && Kind <= CallKind::Flushes;
  }
  constexpr bool isOnlyByName() const {
    return Kind == CallKind::OnlyByName || Kind == CallKind::ClosesFolder;
  }
};

inline constexpr FallibleCall FallibleCalls[] = {
#define OT_FALLIBLE(Id, Name, Types, Result, Errno, Kind, Stream)              \
  {Name, Result, Errno, CallKind::Kind, Stream},
#include "overthrow/fallible.def"
};

/// Stands for every write to the standard output. When it fails, the disk that
/// the output goes to is full from then on.
inline constexpr FallibleCall FullOutput{"stdout", 0, 0, CallKind::OnlyByName,
                                         -1};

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
  return strcmp(FullOutput.Name, Wanted) == 0;
}

} // namespace __ot

#endif
