// The hooks of fallible calls, and of the program's own allocators.
#include "hooks/Intercept.h"

#include "checks/Descriptors.h"
#include "core/Pauses.h"
#include "injection/Decision.h"
#include "injection/Fallible.h"
#include "injection/Shortage.h"
#include "injection/Streams.h"
#include "overthrow/hash.h"
#include "platform/Stdio.h"
#include "support/Errno.h"
#include "support/System.h"
#include "trials/Start.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace __ot {

/// A function from --ot-intercept fails as most do that have its result's type.
static FallibleCall conventionalRow(const char *Name, char ResultType) {
  return {Name, ResultType == 'i' ? -1 : 0, ResultType == 'p' ? ENOMEM : EIO,
          ResultType == 'v' ? CallKind::OnlyByName : CallKind::Plain, -1};
}

static CallId idOf(const char *Name) {
  return otherCall(hashBytes(Name, strlen(Name)));
}

static const Failure *decideCall(Call Info, const FallibleCall &Row) {
  if (!currentPolicy().looksAt(Row))
    return nullptr;
  RecursionGuard InRuntime;
  ErrnoSaver SavedErrno;
  Arguments Args{Info.Args->Types, Info.Args->Words, Row.Name};
  Info.Id = idOf(Row.Name);
  Info.Args = &Args;
  const Failure *Outcome = currentPolicy().onFallibleCall(Info, Row);
  if (Outcome) {
    Info.Id = inManner(Info.Id, Outcome->How);
    currentPolicy().record(Info, contextById(contextOf(Info)));
  }
  return Outcome;
}

/// The call itself goes ahead, and fails or not as its buffer allows.
static void mayFillOutput(const Call &Info) {
  static std::atomic<bool> IsFull;
  if (IsFull || !decideCall(Info, FullOutput))
    return;
  ErrnoSaver SavedErrno;
  IsFull = true;
  leadToFullDisk(OutputDescriptor);
}

/// A call that fails is not watched by its caller, yet it has closed the file.
static void watchFailedClose(const Call &Info, const FallibleCall &Row) {
  auto Watch = [&](WatchId Id, int Place) {
    watch({watchedCall(Id), Info.Site, 0, Info.Caller},
          Info.Args->Words + Place, 0);
  };
  if (Row.Kind == CallKind::ClosesDescriptor)
    Watch(WatchId::Close, 0);
  else if (Row.Kind == CallKind::ClosesStream || Row.Kind == CallKind::Reopens)
    Watch(WatchId::Fclose, Row.Stream);
  else if (Row.Kind == CallKind::ClosesFolder)
    Watch(WatchId::Closedir, 0);
}

/// The close of a memory stream reports success even so.
static bool losesText(const Call &Info, const FallibleCall &Row) {
  FILE *Stream = streamOf(Row, Info.Args->Words);
  char **Text = closeCanLoseText() ? textOfMemoryStream(Stream) : nullptr;
  if (!Text ||
      !decideCall(Info, {Row.Name, 0, ENOMEM, CallKind::Allocates, -1}))
    return false;
  watchFailedClose(Info, Row);
  fclose(Stream);
  free(*Text);
  *Text = nullptr;
  errno = ENOMEM;
  return true;
}

static bool readsRandomBytes(const FallibleCall &Row, const intptr_t *Words,
                             intptr_t &Result) {
  bool IsStream = Row.Kind == CallKind::ReadsItems;
  if ((!IsStream && Row.Kind != CallKind::Reads) || !hasFixedStart())
    return false;
  ErrnoSaver SavedErrno;
  if (!readRandomDevice(IsStream ? fileno(streamOf(Row, Words)) : Words[0],
                        reinterpret_cast<void *>(Words[IsStream ? 0 : 1]),
                        IsStream ? Words[1] * Words[2] : Words[2]))
    return false;
  Result = Words[2];
  return true;
}

bool intercept(const FallibleCall &Row, const char *Types, intptr_t *Words,
               intptr_t &Result, ot_site Site, Frame Caller) {
  if (!isWatching() || !Process.Intercepting || isPaused())
    return false;
  Arguments Args{Types + 1, Words};
  Call Info{{},
            Site,
            Row.transfers() ? static_cast<size_t>(Words[TransferSizeArgument])
                            : UnknownSize,
            Caller,
            &Args};
  if (writesStandardOutput(Row, Words))
    mayFillOutput(Info);
  if (Row.Kind == CallKind::ClosesStream && losesText(Info, Row)) {
    Result = 0;
    return true;
  }
  const Failure *Outcome = decideCall(Info, Row);
  if (!Outcome)
    return readsRandomBytes(Row, Words, Result);
  if (Outcome->How == Failure::Short && Row.transfers()) {
    intptr_t &Size = Words[TransferSizeArgument];
    Size =
        std::min(Size, Outcome->HasResult ? Outcome->Result : (Size + 1) / 2);
    return false;
  }
  {
    ErrnoSaver SavedErrno;
    watchFailedClose(Info, Row);
    Result = failLikeRealCall(Row, Words);
  }
  if (Outcome->HasResult)
    Result = Outcome->Result;
  else if (Row.Kind == CallKind::ReturnsError && Outcome->HasErrno)
    Result = Outcome->Errno;
  if (Outcome->HasErrno || Row.Errno)
    errno = Outcome->How == Failure::Interrupted ? EINTR
            : Outcome->HasErrno                  ? Outcome->Errno
                                                 : Row.Errno;
  setSystemError();
  return true;
}

static bool ownAllocationFails(const Call &Info) {
  RecursionGuard InRuntime;
  ErrnoSaver SavedErrno;
  // This is a call within the one that is failing, or else that one is over.
  Frame Outer = Info.Caller;
  if (Info.Args->Shortage != OT_CALL_GIVES_NULL)
    stepOut(Outer);
  if (isInShortage(Outer))
    return true;
  // A replaced operator new has had its own turn to fail.
  if (isInnerCall(Info) || !Info.Size || !currentPolicy().onOwnAllocation(Info))
    return false;
  currentPolicy().record(Info, contextById(contextOf(Info)));
  if (Info.Args->Shortage != OT_CALL_GIVES_NULL)
    beginShortage(Info.Caller);
  return true;
}

} // namespace __ot

using namespace __ot;

int __ot_intercept(int Index, const char *Name, const char *Types,
                   intptr_t *Words, intptr_t *Result, ot_site Site) {
  return intercept(Index < 0 ? conventionalRow(Name, Types[0])
                             : FallibleCalls[Index],
                   Types, Words, *Result, Site, OT_CALLER);
}

int __ot_own_allocation(const char *Name, size_t Size, int Way, ot_site Site) {
  if (!isWatching() || !(Process.Intercepting || ThisThread.Policy) ||
      isPaused())
    return 0;
  Arguments Args{"", nullptr, Name, static_cast<ot_shortage>(Way)};
  if (!ownAllocationFails({idOf(Name), Site, Size, OT_CALLER, &Args}))
    return 0;
  errno = ENOMEM;
  return 1;
}

int __ot_lacks_room(ot_site) {
  if (!ThisThread.ShortCall.Pc || !isWatching())
    return 0;
  RecursionGuard InRuntime;
  return isInShortage(OT_CALLER);
}
