#include "injection/Decision.h"

#include "core/Pauses.h"
#include "injection/Shortage.h"
#include "injection/StrategyPolicy.h"

#include <cerrno>

namespace __ot {

std::atomic<bool> OnlyAccounting;

/// The C++ library passes a bad_alloc on. Other libraries' calls fail only on
/// request, as the C library does not survive the failure of some of its own.
static bool mayFail(const Call &Info, const Context &Origin) {
  return Info.Site || (isOperatorNew(Info.Id) && !Origin.IsVital) ||
         (Origin.FailsWith != protocol::Libraries::None &&
          Origin.FailsWith <= Process.AlsoFail);
}

static Label labelFor(const Call &Info, Family Kind) {
  Label Tag{contextOf(Info),
            static_cast<uint32_t>(peekNumber()),
            Kind,
            Info.Site ? Owner::Program : Owner::Library,
            inRegion(),
            false};
  bool FromLoader = contextById(Tag.Context).FromLoader;
  if (FromLoader)
    expectModuleChanges();
  if (FromLoader || isPaused()) {
    Tag.Holder = Owner::Exempt;
    Tag.Counted = false;
  }
  return Tag;
}

bool hasLeftMock(Frame From) {
  RecursionGuard InRuntime;
  while (From.Pc != ThisThread.MockCaller) {
    if (From.Sp >= ThisThread.OuterStack)
      return true;
    if (!stepOut(From))
      break;
  }
  return false;
}

Label labelUnfailable(const Call &Info) {
  return isInnerCall(Info) ? ThisThread.OuterLabel
                           : labelFor(Info, Family::Any);
}

void *failAllocation(void *Usual) {
  const Failure *Outcome = ThisThread.Outcome;
  errno = Outcome && Outcome->HasErrno ? Outcome->Errno : ENOMEM;
  return Outcome && Outcome->HasResult
             ? reinterpret_cast<void *>(Outcome->Result)
             : Usual;
}

Decision decideInFull(Call Info, Family Kind) {
  if (isInnerCall(Info)) {
    Label Inherited = ThisThread.OuterLabel;
    // What a replaced operator new takes from malloc goes back through delete.
    Inherited.Kind = Kind == Family::Malloc ? Family::Any : Kind;
    return {Inherited, false};
  }
  Label Tag = labelFor(Info, Kind);
  Context &Origin = contextById(Tag.Context);
  // It may be the call to malloc of an operator that the runtime does not see.
  if (!Info.Site && isOperatorNew(Origin.Call))
    Info.Id = Origin.Call;
  if (!mayFail(Info, Origin) || isFuzzersCall(Info)) {
    if (ThisThread.Policy && !isPaused())
      ThisThread.Policy->onUnfailable(Origin);
    return {Tag, false};
  }
  bool IsPaused = spendPause();
  if (!Info.Size)
    return {Tag, false};
  ThisThread.Outcome = nullptr;
  if (IsPaused)
    return {Tag, realAllocatorFails()};

  bool IsIdle = OnlyAccounting;
  uint64_t Number = takeNumber(/*Exact=*/!IsIdle);
  Tag.Number = Number;
  if (isInShortage(Info.Caller))
    return {Tag, true};
  if (IsIdle && !ThisThread.Policy)
    return {Tag, false};
  const FailurePolicy &Policy = currentPolicy();
  const Failure *Outcome = Policy.onAllocation(Info, Origin, Number);
  ThisThread.Outcome = Outcome;
  if (Outcome)
    Policy.record(Info, Origin);
  return {Tag, Outcome != nullptr};
}

} // namespace __ot
