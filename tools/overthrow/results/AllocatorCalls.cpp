#include "results/AllocatorCalls.h"

#include "overthrow/flows.h"
#include "support/Text.h"

namespace ot {

void AllocatorCalls::add(std::string_view Section) {
  for (std::string_view Entry : split(Section, '\0'))
    if (std::vector<std::string_view> Parts = split(Entry, '\n');
        Parts.size() == 3) {
      Frame Site = parseSite(Parts[2]);
      auto [Begin, End] = Candidates.equal_range(placeOf(Site));
      if (Site.IsUsers && std::none_of(Begin, End, [&](const auto &Each) {
            return Each.second.Callee == Parts[0];
          }))
        Candidates.insert(
            {placeOf(Site),
             {std::string(Parts[0]), std::string(Parts[1]), Site}});
    }
}

Stack AllocatorCalls::learn(const Stack &Allocation) {
  Stack Calls;
  for (const Frame &At : Allocation) {
    // An allocator that fails as a whole does so on its first line, at no call.
    if (&At == &Allocation.front() && !At.Column)
      continue;
    auto [Each, End] = Candidates.equal_range(placeOf(At));
    // The calls of one macro share their place.
    if (std::distance(Each, End) == 1 && (At.Flows & __ot::GivesPointer))
      Allocators.insert(Each->second.Callee);
    bool IsPassedOn = false;
    for (; Each != End; ++Each) {
      IsPassedOn |= !Each->second.Wrapper.empty();
      if (!Each->second.Callee.empty())
        Calls.push_back(Each->second.Site);
    }
    if (!IsPassedOn)
      break;
  }
  return Calls;
}

Stack AllocatorCalls::sites() {
  for (size_t Known = 0; Known != Allocators.size();) {
    Known = Allocators.size();
    for (const auto &[Place, Each] : Candidates)
      if (Allocators.count(Each.Callee))
        Allocators.insert(Each.Wrapper);
  }
  Stack Sites;
  for (const auto &[Place, Each] : Candidates)
    if (!Each.Callee.empty() && Allocators.count(Each.Callee))
      Sites.push_back(Each.Site);
  return Sites;
}

} // namespace ot
