#include "injection/Decision.h"

#include "channel/Channel.h"
#include "checks/Injections.h"
#include "core/Pauses.h"
#include "injection/Fuzzer.h"
#include "injection/Rules.h"
#include "injection/Strategy.h"
#include "stack/Printing.h"
#include "support/Errno.h"
#include "support/Print.h"
#include "trials/Points.h"

#include <cinttypes>
#include <cstdio>

namespace __ot {

std::atomic<bool> OnlyAccounting;

/// The C++ library passes a bad_alloc on. Other libraries' calls fail only on
/// request, as the C library does not survive the failure of some of its own.
static bool mayFail(const Call &Made, const Context &Origin) {
  return Made.Site || isOperatorNew(Made.Id) ||
         (Process.Swept && Origin.FailsWith != protocol::Libraries::None &&
          Origin.FailsWith <= runConfig().AlsoFail);
}

static void narrate(const Call &Made, const Context &Origin, uint64_t Number,
                    bool Fails) {
  KeepErrno Keep;
  char Size[24] = "";
  if (Made.Size != UnknownSize)
    snprintf(Size, sizeof Size, "%zu", Made.Size);
  printLine("overthrow: allocation %" PRIu64 " %s: %s(%s) in %s",
            sinceActivation(Number), Fails ? "fails" : "passes",
            callName(Made.Id), Size, PlaceName(Origin).text());
  printStack(Made.Caller);
}

static Label labelFor(const Call &Made, Family Kind) {
  Label Given{contextOf(Made), static_cast<uint32_t>(peekNumber()), Kind,
              Made.Site ? Owner::Program : Owner::Library, inRegion()};
  bool FromLoader = contextById(Given.Context).FromLoader;
  if (FromLoader)
    expectModuleChanges();
  if (FromLoader || isPaused()) {
    Given.Holder = Owner::Exempt;
    Given.Counted = false;
  }
  return Given;
}

bool hasLeftMock(Frame From) {
  BusyScope Busy;
  while (From.Pc != ThisThread.MockCaller) {
    if (From.Sp >= ThisThread.OuterStack)
      return true;
    if (!stepOut(From))
      break;
  }
  return false;
}

Label labelUnfailable(const Call &Made) {
  return isInnerCall(Made) ? ThisThread.OuterLabel
                           : labelFor(Made, Family::Any);
}

void *failAllocation(void *Usual) {
  const Failure *Planned = ThisThread.Planned;
  errno = Planned && Planned->HasErrno ? Planned->Errno : ENOMEM;
  return Planned && Planned->HasResult
             ? reinterpret_cast<void *>(Planned->Result)
             : Usual;
}

Decision decideInFull(Call Made, Family Kind) {
  if (isInnerCall(Made)) {
    Label Inherited = ThisThread.OuterLabel;
    // What a replaced operator new takes from malloc goes back through delete.
    Inherited.Kind = Kind == Family::Malloc ? Family::Any : Kind;
    return {Inherited, false};
  }
  Label Given = labelFor(Made, Kind);
  Context &Origin = contextById(Given.Context);
  // It may be the call to malloc of an operator that the runtime does not see.
  if (!Made.Site && isOperatorNew(Origin.Call))
    Made.Id = Origin.Call;
  if (!mayFail(Made, Origin) || isFuzzersCall(Made))
    return {Given, false};
  bool Spared = spendPause();
  if (!Made.Size)
    return {Given, false};
  ThisThread.Planned = nullptr;
  if (Spared)
    return {Given, realAllocatorFails()};

  uint64_t Number = takeNumber(/*Exact=*/!OnlyAccounting);
  Given.Number = Number;
  if (ThisThread.Exploring && OnlyAccounting)
    return {Given, failsForFuzzer(Made, Given.Context)};
  const Failure *Planned = Process.Swept || OnlyAccounting
                               ? nullptr
                               : applyRules(Made, /*IsAllocation=*/true);
  ThisThread.Planned = Planned;
  bool Fails =
      Planned ||
      (Process.Swept &&
       (runConfig().Allocations || isSweptCall(callName(Made.Id), false)) &&
       pointFails(Made, Origin));
  if (verbosity() > (Fails ? 0 : 1))
    narrate(Made, Origin, Number, Fails);
  Fails = Fails || realAllocatorFails();
  if (Fails && Process.Supervised)
    recordInjection(Made, Origin);
  return {Given, Fails};
}

} // namespace __ot
