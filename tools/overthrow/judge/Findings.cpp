#include "judge/Findings.h"

#include "overthrow/hash.h"
#include "report/Sources.h"
#include "support/Files.h"

#include <algorithm>

namespace ot {

/// Keeps the value of the lowest rank for each key.
template <typename Key, typename Value>
static void offer(std::map<Key, std::pair<Findings::Rank, Value>> &Best,
                  const Key &Where, Findings::Rank Order, const Value &Given) {
  if (auto [Known, IsFirst] = Best.try_emplace(Where, Order, Given);
      !IsFirst && Order < Known->second.first)
    Known->second = {Order, Given};
}

void Findings::add(const Charge &Added, const protocol::RunConfig &Config,
                   uint64_t Place) {
  Rank Order{Config.Persistent, Place};
  auto [Slot, IsNew] = ById.try_emplace(Added.id());
  Entry &Known = Slot->second;
  Finding &Found = Known.Found;
  ++Found.Trials;
  if (Added.Test)
    Known.Tests.insert(*Added.Test);
  for (const auto &[Context, Failed] : Added.ByContext)
    offer(Known.Contexts, Context, Order, Failed);
  std::pair<std::string, unsigned> Line;
  if (!Added.Dropper.empty() && Added.Dropper[0].Line) {
    Line = {Added.Dropper[0].Function, Added.Dropper[0].Line};
    offer(Known.Calls, Line, Order, Added.Dropper);
  }
  if (!IsNew && Known.Order <= Order)
    return;
  Known.Order = Order;
  Known.Config = Config;
  Known.Cause = Added.Cause;
  Known.FirstLine = Line;
  Known.FirstContext = Added.ByContext.empty() ? 0 : Added.ByContext[0].first;
  Found.Tests.assign(Added.Test.has_value(), Added.Test.value_or(""));
  Found.Id = Slot->first;
  Found.What = Added.What;
  Found.Summary = Added.Summary;
  Found.Persistent = Config.Persistent;
  Found.Order = Place;
  Found.Fault = Added.Where;
  Found.Related = Added.Related;
  Found.ErrorPath = Added.ErrorPath;
  Found.Message = Added.Message;
}

static std::string fingerprint(Kind What, const Stack &Cause, Sources &Files) {
  std::string Key(kindName(What));
  for (const Frame &Each : Cause) {
    Key += fmt::format("\n{} {} ", Each.Function, fileName(Each.File));
    for (unsigned char Letter : Files.line(Each))
      if (!isspace(Letter))
        Key += Letter;
  }
  return fmt::format("{:016x}", __ot::hashBytes(Key.data(), Key.size()));
}

std::vector<Finding> Findings::list(
    const std::function<std::string(const protocol::RunConfig &)> &Replay)
    const {
  Sources Files;
  std::multimap<Rank, Finding> Sorted;
  for (const auto &[Id, Known] : ById) {
    Finding &Found = Sorted.emplace(Known.Order, Known.Found)->second;
    Found.Fingerprint = fingerprint(Found.What, Known.Cause, Files);
    Found.Replay = Replay(Known.Config);
    for (const std::string &Test : Known.Tests)
      if (Found.Tests.empty() || Test != Found.Tests[0])
        Found.Tests.push_back(Test);
    std::multimap<std::pair<bool, Rank>, const FailedCall *> Calls;
    for (const auto &[Context, Ranked] : Known.Contexts)
      Calls.emplace(std::pair(Context != Known.FirstContext, Ranked.first),
                    &Ranked.second);
    for (const auto &[Order, Failed] : Calls)
      Found.Injected.push_back(*Failed);
    for (const auto &[Line, Ranked] : Known.Calls) {
      const Stack &Call = Ranked.second;
      Found.Paths.push_back(fingerprint(Found.What, Call, Files));
      if (Line != Known.FirstLine)
        Found.Related.push_back({LikewiseCaption, Call});
      else
        Found.Start = Call;
    }
  }
  std::vector<Finding> List;
  List.reserve(Sorted.size());
  for (auto &[Order, Found] : Sorted)
    List.push_back(std::move(Found));
  return List;
}

} // namespace ot
