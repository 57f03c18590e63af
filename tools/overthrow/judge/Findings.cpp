#include "judge/Findings.h"

#include <algorithm>

namespace ot {

void Findings::add(const Charge &Added, Rank Order, const std::string &Replay) {
  auto [Place, IsNew] = ById.try_emplace(Added.id());
  Entry &Known = Place->second;
  Finding &Found = Known.Found;
  ++Found.Trials;
  for (const auto &[Context, Failed] : Added.ByContext)
    if (auto [Slot, IsFirst] =
            Known.Contexts.try_emplace(Context, Order, Failed);
        !IsFirst && Order < Slot->second.first)
      Slot->second = {Order, Failed};
  if (!IsNew && Known.Order <= Order)
    return;
  Known.Order = Order;
  Known.FirstContext = Added.ByContext.empty() ? 0 : Added.ByContext[0].first;
  Found.Id = Place->first;
  Found.What = Added.What;
  Found.Summary = Added.Summary;
  Found.Persistent = Order.first;
  Found.Fault = Added.Where;
  Found.Message = Added.Message;
  Found.Replay = Replay;
}

std::vector<Finding> Findings::list() const {
  std::multimap<Rank, Finding> Sorted;
  for (const auto &[Id, Known] : ById) {
    std::multimap<std::pair<bool, Rank>, const FailedCall *> Calls;
    for (const auto &[Context, Ranked] : Known.Contexts)
      Calls.emplace(std::pair(Context != Known.FirstContext, Ranked.first),
                    &Ranked.second);
    Finding &Found = Sorted.emplace(Known.Order, Known.Found)->second;
    for (const auto &[Order, Failed] : Calls)
      Found.Injected.push_back(*Failed);
  }
  std::vector<Finding> List;
  for (auto &[Order, Found] : Sorted)
    List.push_back(std::move(Found));
  return List;
}

} // namespace ot
