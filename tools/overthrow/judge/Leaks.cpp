#include "judge/Leaks.h"

#include "support/Text.h"

#include <algorithm>

namespace ot {

/// The optimizer drops a local pointer that is dead because a function below
/// calls exit, and the block is no more lost than at -O0.
static bool mayBeInLiveFrame(Evidence &Case, const Stack &Origin) {
  const auto &Exit = Case.Process.Exit;
  if (!Exit || Exit->How != protocol::Departure::ExitBelowMain)
    return false;
  const Frame *Maker = firstUsersFrame(Origin);
  for (const Frame &Live : Case.Names.resolve(Exit->Where))
    if (Maker && Live.isSameFunction(*Maker))
      return true;
  return false;
}

std::vector<Fault> judgeLeaks(Evidence &Case, const UsualLeaks &Usual) {
  std::vector<Fault> Faults;
  for (const auto &Lost : Case.Process.Blocks) {
    if (Lost.Fate != protocol::BlockFate::Lost || Usual.count(Lost.Context))
      continue;
    Fault Found;
    Found.What = Kind::Leak;
    Found.Summary = fmt::format("{} in {}", counted(Lost.Bytes, "byte"),
                                counted(Lost.Blocks, "block"));
    Found.Where = {Lost.Roots == 1 ? "the block allocated in"
                                   : "the blocks allocated in",
                   Case.Names.resolve(Lost.Where),
                   Lost.Roots == 1 ? "is lost" : "are lost"};
    if (mayBeInLiveFrame(Case, Found.Where.Frames))
      continue;
    if (const Frame *At = firstUsersFrame(Found.Where.Frames))
      Found.Cause = {*At};
    Faults.push_back(std::move(Found));
  }
  return Faults;
}

} // namespace ot
