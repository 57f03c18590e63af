#include "judge/References.h"

#include "judge/StackSearch.h"

#include <algorithm>
#include <set>

namespace ot {

namespace {

/// Sums the changes that one call of a function made.
class Balance {
public:
  Balance(const Stack &Call, bool Kept) : Call(Call), Kept(Kept) {}

  /// Goes away from the failure, in either direction. Stacks do not tell this
  /// call from others at the same place, but the order of its lines does.
  /// Returns the first change that is not this call's.
  template <typename Position>
  Position add(Position At, Position End, bool IsLater) {
    std::set<std::string> Seen;
    for (auto Line = Call[0].Line; At != End; ++At) {
      const Frame *Own = frameInSameCall(At->Where, Call);
      if (!Own || (IsLater ? Own->Line < Line : Own->Line > Line))
        break;
      std::string Path;
      for (const Frame *Each = At->Where.data(); Each <= Own; ++Each)
        Path += Each->location();
      if (!Seen.insert(Path).second)
        break;
      Line = Own->Line;
      Excess += At->Takes == Kept ? 1 : -1;
      if (At->Takes == Kept && Culprit.empty())
        Culprit = {*Own};
    }
    return At;
  }

  int Excess = 0;
  Stack Culprit;

private:
  const Stack &Call;
  bool Kept;
};

} // namespace

std::optional<Imbalance> findImbalance(const std::vector<CountHistory> &Objects,
                                       const Stack &Failure, bool Kept) {
  for (auto At = Failure.begin(); !Objects.empty() && At != Failure.end();
       ++At) {
    if (!At->IsUsers)
      continue;
    Stack Call(At, Failure.end());
    for (const CountHistory &Each : Objects) {
      Balance Sum(Call, Kept);
      Sum.add(Each.Before.rbegin(), Each.Before.rend(), /*IsLater=*/false);
      auto Rest =
          Sum.add(Each.After.begin(), Each.After.end(), /*IsLater=*/true);
      // A release is too many only if another holder comes to the object later.
      if (Sum.Excess <= 0 || (!Kept && Rest == Each.After.end()))
        continue;
      Sum.Culprit.insert(Sum.Culprit.end(), At + 1, Failure.end());
      return Imbalance{
          Sum.Culprit, Call,
          std::any_of(Rest, Each.After.end(),
                      [](const CountChange &Later) { return !Later.Takes; })};
    }
  }
  return std::nullopt;
}

} // namespace ot
