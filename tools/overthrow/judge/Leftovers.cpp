#include "judge/Leftovers.h"

#include "judge/StackSearch.h"

#include <algorithm>

namespace ot {

using protocol::ExitKind;
using protocol::Holding;

void Leftovers::add(const ProcessLog &Clean) {
  std::map<uint64_t, uint64_t> Lost, Reachable;
  for (const auto &Each : Clean.Blocks)
    (Each.Fate == protocol::BlockFate::Reachable ? Reachable
                                                 : Lost)[Each.Context] +=
        Each.Roots;
  for (auto [Context, Count] : Lost)
    LostBlocks[Context] = std::max(LostBlocks[Context], Count);
  for (auto [Context, Count] : Reachable)
    ReachableBlocks[Context] = std::max(ReachableBlocks[Context], Count);
  for (const auto &Each : Clean.Held)
    (Each.State == Holding::Released        ? Released
     : Each.State == Holding::ClosedBlindly ? ClosedBlindly
                                            : Held)
        .insert(Each.Context);
  for (const auto &Each : Clean.Misuses)
    if (Each.What == protocol::Misuse::WritePastEnd)
      Overrun.insert(Each.Context);
}

bool isStillRunning(Evidence &Case, const Stack &Owner) {
  const auto &Exit = Case.Process.Exit;
  return Exit && Exit->How != ExitKind::MainReturned &&
         Exit->How != ExitKind::TestEnded &&
         !firstShared(byCall(Owner), Case.Names.resolve(Exit->Where)).empty();
}

Origin originOf(Evidence &Case, const RawPlace &Where) {
  return {Case.Names.resolve(Where), Case.failedCalls(),
          Case.chainLength() - 1};
}

Fault leftBehind(Evidence &Case, const Origin &From, Kind What, Symptom Seen,
                 uint64_t Context) {
  Fault Bug;
  Bug.What = What;
  Bug.Where.Frames = From.Acquisition;
  Bug.Where.Focus = From.Acquisition.size() - From.Owner.size();
  Case.blame(Bug, Seen, {}, &From, Context);
  return Bug;
}

} // namespace ot
