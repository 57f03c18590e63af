// The hook of every fallible call that is no allocation.
#include "channel/Channel.h"
#include "checks/Injections.h"
#include "core/Pauses.h"
#include "core/State.h"
#include "hooks/Fallible.h"
#include "injection/Rules.h"
#include "overthrow/hash.h"
#include "support/Errno.h"
#include "trials/Points.h"

#include <algorithm>
#include <cstring>

namespace __ot {

/// A function from --ot-intercept fails as most do that have its result's type.
static FallibleCall conventionalRow(const char *Name, char ResultType) {
  return {Name, ResultType == 'i' ? -1 : 0, ResultType == 'p' ? ENOMEM : EIO,
          ResultType == 'v' ? Conduct::OnlyByName : Conduct::Plain, -1};
}

/// Each way to fail is a point of its own.
static bool sweptCallFails(Call &Made, const FallibleCall &Row,
                           Failure &Outcome) {
  if (!isSweptCall(Row.Name, Row.Kind != Conduct::OnlyByName))
    return false;
  CallId First = Made.Id;
  for (Failure::Manner How :
       {Failure::Error, Failure::Short, Failure::Interrupted}) {
    if (!(runConfig().Manners >> How & 1) ||
        !canHappen(Row, Made.Given->Words, How))
      continue;
    Made.Id = inManner(First, How);
    Outcome.How = How;
    if (pointFails(Made, contextById(contextOf(Made))))
      return true;
  }
  return false;
}

static bool callFails(Call &Made, const FallibleCall &Row, Failure &Outcome) {
  BusyScope Busy;
  KeepErrno Keep;
  if (Process.Swept) {
    if (!sweptCallFails(Made, Row, Outcome))
      return false;
  } else if (const Failure *Planned =
                 applyRules(Made, /*IsAllocation=*/false)) {
    Outcome = *Planned;
    Made.Id = inManner(Made.Id, Outcome.How);
  } else {
    return false;
  }
  recordInjection(Made, contextById(contextOf(Made)));
  return true;
}

} // namespace __ot

using namespace __ot;

int __ot_intercept(int Index, const char *Name, const char *Types,
                   intptr_t *Words, intptr_t *Result, ot_site Site) {
  if (!isWatching() || !Process.Intercepting || isPaused())
    return 0;
  FallibleCall Row =
      Index < 0 ? conventionalRow(Name, Types[0]) : FallibleCalls[Index];
  bool Transfers = Row.Kind == Conduct::Reads || Row.Kind == Conduct::Writes;
  Arguments Given{Types + 1, Words, Row.Name};
  Call Made{otherCall(hashBytes(Row.Name, strlen(Row.Name))), Site,
            Transfers ? static_cast<size_t>(Words[TransferSizeArgument])
                      : UnknownSize,
            OT_CALLER, &Given};
  Failure Outcome;
  if (!callFails(Made, Row, Outcome))
    return 0;
  if (Outcome.How == Failure::Short && Transfers) {
    intptr_t &Size = Words[TransferSizeArgument];
    Size = std::min(Size, Outcome.HasResult ? Outcome.Result : (Size + 1) / 2);
    return 0;
  }
  {
    KeepErrno Keep;
    leaveTraces(Row, Words);
  }
  bool ReturnsError = Row.Kind == Conduct::ReturnsError && Outcome.HasErrno;
  *Result = Outcome.HasResult ? Outcome.Result
            : ReturnsError    ? Outcome.Errno
                              : Row.Result;
  if (Outcome.HasErrno || Row.Errno)
    errno = Outcome.How == Failure::Interrupted ? EINTR
            : Outcome.HasErrno                  ? Outcome.Errno
                                                : Row.Errno;
  return 1;
}
