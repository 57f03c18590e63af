#include "judge/Fault.h"

#include "judge/StackSearch.h"
#include "overthrow/calls.h"
#include "overthrow/flows.h"
#include "overthrow/hash.h"
#include "overthrow/runtime_abi.h"
#include "support/Files.h"

namespace ot {

std::string Fault::id() const {
  std::string Key(kindName(What));
  // Folders are left out, as they differ between machines.
  for (const Frame &Each : Cause)
    Key += fmt::format("\n{} {}:{}:{}", stableName(Each), fileName(Each.File),
                       Each.Line, Each.Line ? Each.Column : Each.Offset);
  return fmt::format("{:08x}", __ot::hashBytes(Key.data(), Key.size()) >> 32);
}

Stack ignoredResultBehind(const Fault &Bug,
                          const std::vector<FailedCall> &Failures) {
  // A call that does much may fail in many ways, with a bug of its own for
  // each.
  constexpr size_t MaxDistance = 3;
  const FailedCall &First = Failures[Bug.Failure];
  Stack Site = dropSiteOf(First);
  if (Site.empty() || !isDropped(Site[0]) ||
      (Site[0].Flows & __ot::GivesPointer) || throws(First) ||
      Site.size() == First.Frames.size() ||
      ownerOf(First.Frames).size() > Site.size() + MaxDistance)
    return {};
  // What goes wrong within that call, or is left by it, is the callee's own
  // bug.
  const Stack &Where = Bug.Where.Frames;
  bool IsWithin =
      std::any_of(Where.begin(), Where.end(),
                  [&](const Frame &Each) { return Each.isSameCall(Site[0]); });
  bool IsLeft = Bug.Seen == Symptom::LostBlock ||
                Bug.Seen == Symptom::LeftBehind ||
                Bug.Seen == Symptom::Deadlock;
  return Bug.Seen == Symptom::WrongOutput || (!IsWithin && !IsLeft)
             ? byCall(Site)
             : Stack();
}

Fault Evidence::faultAt(const RawPlace &Where, const char *Caption) {
  Fault Bug;
  Bug.Where = {Caption, Names.resolve(Where)};
  return Bug;
}

void Evidence::blame(Fault &Bug, Symptom What, std::vector<Stack> Others,
                     const Origin *From, uint64_t Allocation) {
  std::map<uint64_t, CountHistory> Counts;
  for (const auto &Each : Process.Counts)
    if (Each.Context == Allocation)
      (Each.IsAfterFailure ? Counts[Each.Object].After
                           : Counts[Each.Object].Before)
          .push_back({Each.Change > 0, Names.resolve(Each.Where)});
  const std::vector<FailedCall> &All = failedCalls();
  std::vector<FailedCall> Earlier;
  if (size_t Kept = std::max(EarlierFailures, chainLength()); Kept < All.size())
    Earlier.assign(All.begin(), All.begin() + Kept);
  BlameCase Case{What, Bug.Where.Frames, Earlier.empty() ? All : Earlier,
                 std::move(Others), From};
  Case.Decisive = chainLength() - 1;
  for (auto &[Object, History] : Counts)
    Case.Counts.push_back(std::move(History));
  static_cast<Blame &>(Bug) = ot::blame(Case);
  Bug.Seen = What;
  if (Bug.Explanation)
    Bug.Related.push_back(*std::exchange(Bug.Explanation, std::nullopt));
}

Stack Evidence::heldCall(CallTime When) {
  for (const ProcessLog &Each : Run.Facts.Processes)
    for (const auto &Call : Each.HeldCalls)
      if (Call.Step == When.Step)
        return Names.resolve(Call.Where);
  return {};
}

const std::vector<FailedCall> &Evidence::failedCalls() {
  while (Failed.size() < Failures.Injections.size()) {
    const auto &Next = Failures.Injections[Failed.size()];
    FailedCall &Added = Failed.emplace_back();
    auto Named = Run.Facts.CallNames.find(Next.Call);
    bool HasName = Named != Run.Facts.CallNames.end();
    uint64_t Shortage = HasName ? Named->second.Shortage : 0;
    Added.Call = HasName ? Named->second.Where.Text : __ot::callName(Next.Call);
    if (Next.Call >= __ot::FirstOther && Shortage == OT_NO_ALLOCATOR)
      Added.How = static_cast<Manner>(1 + __ot::mannerOf(Next.Call));
    if (Next.Size != SIZE_MAX)
      Added.Size = Next.Size;
    Added.Context = fmt::format("{:x}", Next.Context);
    Added.Frames = Names.resolve(Next.Where);
    Added.Throws = Shortage == OT_THROWS;
    // An allocator of the program's own is failed from within.
    if (Shortage >= OT_RETURNS_NULL && Added.Frames.size() > 1)
      Added.Frames.erase(Added.Frames.begin());
  }
  return Failed;
}

} // namespace ot
