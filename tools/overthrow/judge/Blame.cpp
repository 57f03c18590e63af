#include "judge/Blame.h"

#include "judge/StackSearch.h"
#include "overthrow/flows.h"
#include "support/Text.h"

#include <algorithm>

namespace ot {

using Answer = std::optional<Blame>;

static Blame afterLastFailure(const BlameCase &Case, Stack Cause) {
  return {std::move(Cause), std::max<size_t>(Case.Failures.size(), 1) - 1};
}

/// `p = malloc(8); *p = 0;` is one bug wherever p is first used. Of several
/// such calls, one whose function has returned is the less likely cause.
static Answer uncheckedResult(const BlameCase &Case) {
  for (bool MustBeUnderWay : {true, false})
    for (size_t Index = Case.Failures.size(); Index-- > 0;)
      if (Stack Call = uncheckedCall(Case.Failures[Index], Case.Where);
          !Call.empty() &&
          (!MustBeUnderWay || !firstShared(byCall(Call), Case.Where).empty()))
        return Blame{
            byCall(Call), Index, {}, {{"the unchecked call is in", Call}}};
  return {};
}

/// Which frame of a recursion overflows is chance, so the cause is the first by
/// name of the functions that repeat.
static Answer recursion(const BlameCase &Case) {
  std::map<std::string, Stack> ByName;
  for (const Frame &Each : Case.Where)
    if (Each.IsUsers)
      ByName[Each.Function].push_back(Each);
  for (const auto &[Name, Calls] : ByName)
    if (Calls.size() > 2)
      return afterLastFailure(Case, byFunction(Calls));
  return {};
}

/// A landing pad or a prologue has no line that a user would recognize.
static Answer wholeFunction(const BlameCase &Case) {
  return afterLastFailure(Case, byFunction(Case.Where));
}

static Answer statement(const BlameCase &Case) {
  return afterLastFailure(Case, byCall(Case.Where));
}

/// Whoever allocates or frees a shared object, the bug is where its count went
/// wrong.
static Answer unbalancedCount(const BlameCase &Case) {
  bool Kept = Case.What == Symptom::LostBlock;
  std::optional<Imbalance> Found =
      Case.Failures.empty()
          ? std::nullopt
          : findImbalance(Case.Counts, Case.Failures[0].Frames, Kept);
  if (!Found)
    return {};
  Blame Result{byCall(Found->Change), 0, byCall(Found->ErrorPathStart)};
  Result.Explanation = {Kept ? "a reference that is never released is taken in"
                             : "a reference too many is released in",
                        Found->Change};
  Result.IsKeptByLibrary =
      Kept && Found->OthersReleased && !Found->Change[0].IsTest;
  return Result;
}

/// The free or the lock is the bug, whoever stumbles on it later.
static Answer earlierCall(const BlameCase &Case) {
  if (Case.Others.at(0).empty())
    return {};
  return afterLastFailure(Case, byCall(callerBehindWrappers(Case.Others[0])));
}

/// An error path that frees too much is one bug, whoever frees again.
static Answer freeOnErrorPath(const BlameCase &Case) {
  Answer First = earlierCall(Case);
  if (!First || Case.Failures.empty() ||
      firstShared(First->Cause, Case.Failures.back().Frames).empty())
    return {};
  return First;
}

/// The loop is in the first function that checks the result and that a stuck
/// thread is in. Where the thread happens to be says little.
static Answer retryLoop(const BlameCase &Case) {
  const Stack &Frames = Case.Failures.back().Frames;
  for (const Frame &Each : Frames)
    for (const Stack &Stuck : Case.Others)
      if (Each.IsUsers && (Each.Flows & __ot::Checked) &&
          !firstShared({Each}, Stuck).empty())
        return afterLastFailure(Case, {Each});
  return afterLastFailure(Case, byCall(ownerOf(Frames)));
}

/// Many failures may lead into one loop, which is fixed once.
static Answer endlessLoop(const BlameCase &Case) {
  if (Case.Others.empty() || Case.Others[0].empty())
    return {};
  return afterLastFailure(Case, byFunction(Case.Others[0]));
}

static Answer lastFailure(const BlameCase &Case) {
  if (Case.Failures.empty())
    return Blame{};
  return afterLastFailure(Case, byCall(dropSiteOf(Case.Failures.back())));
}

/// The block is too small because it could not grow, and the function that
/// tried has kept the new size all the same.
static Answer failedGrowth(const BlameCase &Case) {
  if (Case.Failures.empty())
    return Blame{byCall(ownerOf(Case.Where))};
  auto Growth = std::find_if(
      Case.Failures.begin() + Case.Decisive, Case.Failures.end(),
      [](const FailedCall &Each) { return startsWith(Each.Call, "realloc"); });
  size_t Index = Growth == Case.Failures.end() ? Case.Decisive
                                               : Growth - Case.Failures.begin();
  const FailedCall &Failed = Case.Failures[Index];
  // One that leaves the growth to its callee and ignores the result is at
  // fault.
  Stack Site = dropSiteOf(Failed);
  if (Site.empty() || !isDropped(Site[0]))
    Site = ownerOf(Failed.Frames);
  return Blame{byCall(Site), Index};
}

/// A function that ignores failures tends to do so throughout and is fixed at
/// once, so the cause is the function and each call is a path to it.
static Blame inFunction(const Stack &Call, size_t Failure,
                        const char *Caption) {
  return {byFunction(Call), Failure, byCall(Call), {{Caption, Call}}};
}

/// Any write can be the first to meet the full disk. What is missing is one
/// check before the program ends.
static Answer uncheckedOutput(const BlameCase &Case) {
  const FailedCall &First = Case.Failures.at(Case.Decisive);
  auto Outermost = std::find_if(
      First.Frames.rbegin(), First.Frames.rend(),
      [](const Frame &Each) { return Each.IsUsers && !Each.File.empty(); });
  if (First.Call != "stdout" || Outermost == First.Frames.rend())
    return {};
  Stack Main = {*Outermost};
  return Blame{byFunction(Main),
               Case.Decisive,
               {},
               {{"the error is not reported by the end of", Main}}};
}

static Answer droppedFailure(const BlameCase &Case) {
  for (size_t Index = Case.Decisive; Index < Case.Failures.size(); ++Index)
    if (Stack Site = dropSiteOf(Case.Failures[Index]);
        !Site.empty() && !passesFailureOn(Site[0]))
      return inFunction(Site, Index, "the failure goes no further than");
  return {};
}

static Answer unreportedFailure(const BlameCase &Case) {
  return inFunction(dropSiteOf(Case.Failures.at(Case.Decisive)), Case.Decisive,
                    "the failure is not reported, though it reaches");
}

/// `add(list, item);` with its result ignored loses the item, wherever that
/// came from, unless a function further in owned the block.
static Answer ignoredResult(const BlameCase &Case) {
  const Origin &From = *Case.From;
  for (size_t Turn = 0; Turn < Case.Failures.size(); ++Turn) {
    size_t Index = (From.Failure + Turn) % Case.Failures.size();
    const FailedCall &Call = Case.Failures[Index];
    Stack Site = dropSiteOf(Call);
    bool IsIgnored = !Site.empty() && isDropped(Site[0]) && !throws(Call) &&
                     Site.size() < Call.Frames.size();
    bool IsOwnedFurtherIn =
        firstShared(Call.Frames, From.Owner).size() > Site.size();
    bool IsRelated =
        !Turn || !firstShared(byCall(Site), From.Acquisition).empty();
    if (IsIgnored && !IsOwnedFurtherIn && IsRelated)
      return inFunction(Site, Index, "the failure is ignored in");
  }
  return {};
}

/// In `add(list, strdup(name))` only add() can free the block, whoever its
/// callers are.
static Answer receiver(const BlameCase &Case) {
  const Origin &From = *Case.From;
  if (From.StartsAtFailure || !isDropped(From.Owner[0]))
    return {};
  const Frame &Argument = From.Owner[0], &Outer = From.ErrorPathStart[0];
  if (!Outer.isSameFunction(Argument) || Outer.Line != Argument.Line ||
      Outer.Column >= Argument.Column)
    return {};
  const Stack &Frames = Case.Failures[From.Failure].Frames;
  Stack Callee(Frames.end() - From.ErrorPathStart.size() - 1, Frames.end());
  uint16_t Flows = Callee[0].Flows & (__ot::Returned | __ot::Checked);
  if (!Callee[0].IsUsers || Flows == __ot::Returned)
    return {};
  return inFunction(Callee, From.Failure, "after it was handed to");
}

static Answer owner(const BlameCase &Case) {
  const Origin &From = *Case.From;
  Blame Result{byCall(From.Owner), From.Failure, byCall(From.ErrorPathStart)};
  if (!From.StartsAtFailure)
    Result.Explanation = {"on the error path from", From.ErrorPathStart};
  return Result;
}

Blame blame(const BlameCase &Case) {
  using S = Symptom;
  static const struct {
    std::string_view Name;
    std::vector<Symptom> Symptoms;
    Answer (*Apply)(const BlameCase &);
  } Rules[] = {
      {"unchecked result", {S::NullPointer}, uncheckedResult},
      {"recursion", {S::StackOverflow}, recursion},
      {"whole function", {S::StackOverflow, S::Terminate}, wholeFunction},
      {"statement", {S::DeliberateEnd}, statement},
      {"unbalanced count",
       {S::LostBlock, S::DoubleFree, S::UseAfterFree, S::LateWrite},
       unbalancedCount},
      {"free on the error path", {S::DoubleFree}, freeOnErrorPath},
      {"earlier call", {S::UseAfterFree, S::Deadlock}, earlierCall},
      {"failed growth", {S::Overrun}, failedGrowth},
      {"retry loop", {S::EndlessRetry}, retryLoop},
      {"endless loop", {S::Hang}, endlessLoop},
      {"last failure", {S::Hang, S::UnrecordedCrash}, lastFailure},
      {"unchecked output", {S::WrongOutput}, uncheckedOutput},
      {"dropped failure", {S::WrongOutput}, droppedFailure},
      {"unreported failure", {S::WrongOutput}, unreportedFailure},
      {"ignored result", {S::LostBlock}, ignoredResult},
      {"receiver", {S::LostBlock}, receiver},
      {"owner", {S::LostBlock, S::LeftBehind}, owner},
  };
  for (const auto &Each : Rules)
    if (std::count(Each.Symptoms.begin(), Each.Symptoms.end(), Case.What))
      if (Answer Result = Each.Apply(Case)) {
        Result->Rule = Each.Name;
        return *Result;
      }
  Blame Result =
      afterLastFailure(Case, byCall(callerBehindWrappers(Case.Where)));
  Result.Rule = "faulting call";
  return Result;
}

} // namespace ot
