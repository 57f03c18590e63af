#include "injection/Decision.h"

#include "core/Pauses.h"
#include "injection/StrategyPolicy.h"

#include <cerrno>

namespace __ot {

std::atomic<bool> OnlyAccounting;

/// The C++ library passes a bad_alloc on. Other libraries' calls fail only on
/// request, as the C library does not survive the failure of some of its own.
static bool mayFail(const Call &Made, const Context &Origin) {
  return Made.Site || isOperatorNew(Made.Id) ||
         (Origin.FailsWith != protocol::Libraries::None &&
          Origin.FailsWith <= Process.AlsoFail);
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
  const Failure *Outcome = ThisThread.Outcome;
  errno = Outcome && Outcome->HasErrno ? Outcome->Errno : ENOMEM;
  return Outcome && Outcome->HasResult
             ? reinterpret_cast<void *>(Outcome->Result)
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
  ThisThread.Outcome = nullptr;
  if (Spared)
    return {Given, realAllocatorFails()};

  bool IsIdle = OnlyAccounting;
  uint64_t Number = takeNumber(/*Exact=*/!IsIdle);
  Given.Number = Number;
  const FailurePolicy *Policy = IsIdle ? ThisThread.FuzzPolicy : ProcessPolicy;
  const Failure *Outcome =
      Policy ? Policy->onAllocation(Made, Origin, Number) : nullptr;
  ThisThread.Outcome = Outcome;
  if (Outcome)
    Policy->record(Made, Origin);
  return {Given, Outcome != nullptr};
}

} // namespace __ot
