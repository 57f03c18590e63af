#include "points/PointSet.h"

#include "support/Error.h"
#include "support/Text.h"
#include "trial/PointName.h"

namespace ot {

PointSet::PointSet(const std::vector<std::string> &Saved) {
  for (const std::string &Line : Saved) {
    std::vector<std::string_view> Halves = split(Line, ':');
    std::optional<protocol::Point> Named =
        parsePointName(std::string(Halves[0]) + "-1");
    uint64_t Previous = 0;
    for (std::string_view Range : split(Halves.back(), ',')) {
      std::vector<std::string_view> Ends = split(Range, '-');
      std::optional<uint64_t> First = parseNumber(Ends.front()),
                              Last = parseNumber(Ends.back());
      if (!Named || Halves.size() != 2 || Ends.size() > 2 || !First || !Last ||
          *First > *Last || *First <= Previous)
        fail("its list of judged points is damaged at '{}'",
             printable(Line.substr(0, 80)));
      ByContext[{Named->Process, Named->Context}][*First] = Previous = *Last;
    }
  }
}

void PointSet::insert(const protocol::Point &Added) {
  if (contains(Added))
    return;
  Ranges &Known = ByContext[{Added.Process, Added.Context}];
  auto Own = Known.emplace(Added.Occurrence, Added.Occurrence).first;
  if (auto After = std::next(Own);
      After != Known.end() && After->first == Own->second + 1) {
    Own->second = After->second;
    Known.erase(After);
  }
  if (Own != Known.begin() && std::prev(Own)->second + 1 == Own->first) {
    std::prev(Own)->second = Own->second;
    Known.erase(Own);
  }
}

void PointSet::insertAll(const PointSet &Other, uint64_t Salt) {
  for (const auto &[Key, Known] : Other.ByContext)
    for (auto [First, Last] : Known)
      for (uint64_t Each = First; Each <= Last; ++Each)
        insert({Key.first ^ Salt, Key.second, Each});
}

bool PointSet::contains(const protocol::Point &Wanted) const {
  auto Known = ByContext.find({Wanted.Process, Wanted.Context});
  if (Known == ByContext.end())
    return false;
  auto After = Known->second.upper_bound(Wanted.Occurrence);
  return After != Known->second.begin() &&
         std::prev(After)->second >= Wanted.Occurrence;
}

std::vector<std::string> PointSet::save() const {
  std::vector<std::string> Lines;
  for (const auto &[Key, Known] : ByContext) {
    std::string &Line =
        Lines.emplace_back(fmt::format("{:x}-{:x}:", Key.first, Key.second));
    for (auto [First, Last] : Known)
      Line += First == Last ? fmt::format("{},", First)
                            : fmt::format("{}-{},", First, Last);
    Line.pop_back();
  }
  return Lines;
}

} // namespace ot
