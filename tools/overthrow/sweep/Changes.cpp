#include "sweep/Changes.h"

#include "support/Error.h"
#include "support/Files.h"
#include "support/Text.h"

#include <algorithm>
#include <filesystem>

namespace ot {

Changes::Changes(const std::string &Revision, const std::string &Folder) {
  std::optional<std::string> Found = workTreeOf(Folder);
  if (!Found)
    fail("--changed-since: {} is not in a git work tree; name the source with "
         "--source-root",
         Folder);
  Top = *Found;
  Changed = changedSince(Revision, Top);
}

const std::string &Changes::pathOf(const Frame &Call) {
  auto [Known, IsNew] = Paths.try_emplace(Call.File);
  if (IsNew && !Call.File.empty()) {
    std::error_code Ignored;
    std::string Real = std::filesystem::canonical(fullPath(Call.File), Ignored);
    if (startsWith(Real, Top + "/"))
      Known->second = Real.substr(Top.size() + 1);
  }
  return Known->second;
}

void Changes::learn(const Stack &Context) {
  for (const Frame &Each : Context)
    if (Each.Line && !pathOf(Each).empty())
      Calls[pathOf(Each)].insert(Each.Line);
}

/// The lines after a call are as a rule the ones that deal with its failure.
unsigned Changes::lastLineOf(Frame Call) {
  const std::set<unsigned> &Others = Calls[pathOf(Call)];
  auto IsIndented = [&] {
    std::string_view Text = Files.line(Call);
    return startsWith(Text, " ") || startsWith(Text, "\t");
  };
  if (!IsIndented())
    return Call.Line;
  do
    ++Call.Line;
  while (IsIndented() && !Others.count(Call.Line));
  return Call.Line - 1;
}

bool Changes::touch(const Stack &Context) {
  return std::any_of(Context.begin(), Context.end(), [&](const Frame &Call) {
    auto File = Changed.find(pathOf(Call));
    if (!Call.Line || File == Changed.end() || File->first.empty())
      return false;
    unsigned Last = lastLineOf(Call);
    return std::any_of(
        File->second.begin(), File->second.end(), [&](auto Range) {
          return Range.first <= Last && Call.Line <= Range.second;
        });
  });
}

} // namespace ot
