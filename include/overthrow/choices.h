// How --ot- flags add up to a set of features, alike in the wrappers and in the
// bare plugin.
#ifndef OVERTHROW_CHOICES_H
#define OVERTHROW_CHOICES_H

#include "overthrow/features.h"

#include <cctype>
#include <iterator>
#include <string>
#include <string_view>
#include <vector>

namespace __ot {

class Choices {
public:
  /// Of --ot-X and --ot-no-X the last counts, and either beats a list.
  void choose(Feature Which, bool On) {
    Wanted.set(Which, On);
    Refused.set(Which, !On);
  }

  /// Takes the value of --ot-modules. Returns what is wrong with it, if
  /// anything.
  std::string chooseModules(std::string_view List) {
    FeatureSet Listed;
    std::string Name;
    bool IsEmpty = true;
    for (char Letter : std::string(List) + ",") {
      if (Letter != ',' && !std::isspace(static_cast<unsigned char>(Letter))) {
        Name +=
            static_cast<char>(std::tolower(static_cast<unsigned char>(Letter)));
      } else if (!Name.empty()) {
        if (!addModule(Listed, Name))
          return "there is no module '" + Name + "'; " + Usage;
        Name.clear();
        IsEmpty = false;
      }
    }
    if (IsEmpty)
      return std::string("the list is empty; ") + Usage;
    Modules = Listed;
    return {};
  }

  FeatureSet features() const {
    FeatureSet Set{(Modules.Bits | Wanted.Bits) & ~Refused.Bits};
    for (const auto &[Option, Basis] : Needs)
      if (Set.has(Option) && !Refused.has(Basis))
        Set.set(Basis, true);
    for (size_t I = std::size(Needs); I-- > 0;)
      if (!Set.has(Needs[I].second))
        Set.set(Needs[I].first, false);
    return Set;
  }

  std::vector<std::string> warnings() const {
    FeatureSet Set = features();
    std::vector<std::string> All;
    if (Set.has(Feature::Bounds) && !Set.has(Feature::Alloc))
      All.emplace_back("bounds without alloc: heap blocks go unchecked");
    for (const FeatureRow &Row : FeatureRows)
      if (Wanted.has(Row.Id) && !Set.has(Row.Id))
        All.push_back(std::string("--ot-") + Row.Flag +
                      " has no effect, as what it needs is turned off");
    return All;
  }

private:
  static constexpr const char *Usage =
      "choose among alloc, bounds, trace and vtable, or all or none";

  /// An option comes before what it needs in turn.
  static constexpr std::pair<Feature, Feature> Needs[] = {
      {Feature::ShadowAggressive, Feature::Shadow},
      {Feature::Shadow, Feature::Bounds},
      {Feature::BoundsNoAbort, Feature::Bounds},
      {Feature::AllocTrace, Feature::Alloc},
      {Feature::Fuzz, Feature::Alloc},
      {Feature::Autofree, Feature::Alloc}};

  static bool addModule(FeatureSet &Set, const std::string &Name) {
    bool IsKnown = Name == "none";
    for (unsigned I = 0; I < ModuleCount; ++I)
      if (Name == "all" || Name == FeatureRows[I].Flag) {
        Set.set(FeatureRows[I].Id, true);
        IsKnown = true;
      }
    return IsKnown;
  }

  FeatureSet Modules{FeatureSet::bitOf(Feature::Alloc)};
  FeatureSet Wanted, Refused;
};

} // namespace __ot

#endif
