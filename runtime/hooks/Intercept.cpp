// The hook of every fallible call that is no allocation.
#include "core/Pauses.h"
#include "injection/FailurePolicy.h"
#include "injection/Fallible.h"
#include "overthrow/hash.h"
#include "support/Errno.h"

#include <algorithm>
#include <cstring>

namespace __ot {

/// A function from --ot-intercept fails as most do that have its result's type.
static FallibleCall conventionalRow(const char *Name, char ResultType) {
  return {Name, ResultType == 'i' ? -1 : 0, ResultType == 'p' ? ENOMEM : EIO,
          ResultType == 'v' ? CallKind::OnlyByName : CallKind::Plain, -1};
}

static const Failure *decideCall(Call Info, const FallibleCall &Row) {
  RecursionGuard InRuntime;
  ErrnoSaver SavedErrno;
  const Failure *Outcome = ProcessPolicy->onFallibleCall(Info, Row);
  if (Outcome) {
    Info.Id = inManner(Info.Id, Outcome->How);
    ProcessPolicy->record(Info, contextById(contextOf(Info)));
  }
  return Outcome;
}

} // namespace __ot

using namespace __ot;

int __ot_intercept(int Index, const char *Name, const char *Types,
                   intptr_t *Words, intptr_t *Result, ot_site Site) {
  if (!isWatching() || !Process.Intercepting || isPaused())
    return 0;
  FallibleCall Row =
      Index < 0 ? conventionalRow(Name, Types[0]) : FallibleCalls[Index];
  bool Transfers = Row.Kind == CallKind::Reads || Row.Kind == CallKind::Writes;
  Arguments Args{Types + 1, Words, Row.Name};
  Call Info{otherCall(hashBytes(Row.Name, strlen(Row.Name))), Site,
            Transfers ? static_cast<size_t>(Words[TransferSizeArgument])
                      : UnknownSize,
            OT_CALLER, &Args};
  const Failure *Outcome = decideCall(Info, Row);
  if (!Outcome)
    return 0;
  if (Outcome->How == Failure::Short && Transfers) {
    intptr_t &Size = Words[TransferSizeArgument];
    Size =
        std::min(Size, Outcome->HasResult ? Outcome->Result : (Size + 1) / 2);
    return 0;
  }
  {
    ErrnoSaver SavedErrno;
    applySideEffects(Row, Words);
  }
  bool ReturnsError = Row.Kind == CallKind::ReturnsError && Outcome->HasErrno;
  *Result = Outcome->HasResult ? Outcome->Result
            : ReturnsError     ? Outcome->Errno
                               : Row.Result;
  if (Outcome->HasErrno || Row.Errno)
    errno = Outcome->How == Failure::Interrupted ? EINTR
            : Outcome->HasErrno                  ? Outcome->Errno
                                                 : Row.Errno;
  return 1;
}
