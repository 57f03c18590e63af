#include "points/CallGraph.h"

#include "overthrow/internal/marks.h"
#include "support/Files.h"

#include <algorithm>
#include <utility>

namespace ot {

static uint32_t fileKey(const std::string &Path) {
  return __ot::markHash(fileName(Path));
}

template <typename T> static bool takeWords(std::string_view &Bytes, T &Value) {
  if (Bytes.size() < sizeof Value)
    return false;
  Bytes.remove_prefix(
      Bytes.copy(reinterpret_cast<char *>(&Value), sizeof Value));
  return true;
}

void CallGraph::addOutlines(std::string_view Section) {
  for (__ot::FunctionOutline Outline; takeWords(Section, Outline);) {
    auto [Entry, IsNew] = Functions.try_emplace(
        {Outline.File, Outline.FirstLine, Outline.Name}, Function{Outline, {}});
    for (__ot::OutlinedCall Call;
         Outline.CallCount-- && takeWords(Section, Call);)
      if (IsNew || Outline.Name == __ot::AnyPointer)
        Entry->second.Calls.push_back(Call);
  }
}

void CallGraph::addStack(const Stack &Context) {
  // The innermost call is the one that fails, and leads nowhere.
  for (size_t I = 1; I < Context.size(); ++I)
    CallsToPoints.emplace(fileKey(Context[I].File), Context[I].Line);
}

void CallGraph::spread(const ChangedLines &Changed) {
  std::multimap<uint32_t, std::pair<unsigned, unsigned>> Hunks;
  for (const auto &[Path, Ranges] : Changed)
    for (auto Range : Ranges)
      Hunks.emplace(fileKey(Path), Range);
  std::multimap<uint32_t, Function *> Callers;
  std::vector<Function *> Pending;
  for (auto &[Key, Each] : Functions) {
    for (__ot::OutlinedCall Call : Each.Calls)
      if (!CallsToPoints.count({Each.File, Call.Line}))
        Callers.emplace(Call.Callee, &Each);
    Each.IsAffected = false;
    for (auto [At, End] = Hunks.equal_range(Each.File); At != End; ++At)
      if (At->second.first <= Each.LastLine &&
          At->second.second >= Each.FirstLine)
        Pending.push_back(&Each);
  }
  while (!Pending.empty()) {
    Function *Next = Pending.back();
    Pending.pop_back();
    if (!std::exchange(Next->IsAffected, true))
      for (auto [At, End] = Callers.equal_range(Next->Name); At != End; ++At)
        Pending.push_back(At->second);
  }
}

bool CallGraph::isAffected(const Frame &Call) const {
  uint32_t File = fileKey(Call.File);
  return std::any_of(Functions.lower_bound({File, 0, 0}),
                     Functions.upper_bound({File, Call.Line, UINT32_MAX}),
                     [&](const auto &Each) {
                       return Each.second.IsAffected &&
                              Call.Line <= Each.second.LastLine;
                     });
}

bool CallGraph::isBetweenFunctions(const Frame &Line) const {
  uint32_t File = fileKey(Line.File);
  auto Begin = Functions.lower_bound({File, 0, 0}),
       End = Functions.upper_bound({File, UINT32_MAX, UINT32_MAX});
  return Begin != End && std::none_of(Begin, End, [&](const auto &Each) {
           return Each.second.FirstLine <= Line.Line &&
                  Line.Line <= Each.second.LastLine;
         });
}

} // namespace ot
