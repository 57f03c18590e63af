#include "points/Changes.h"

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

/// The last line of the call's function, by its indentation.
unsigned Changes::lastLineOf(Frame Call) {
  // A function on one line.
  if (std::string_view Text = Files.line(Call);
      !Text.empty() && !isspace(Text[0]))
    return Call.Line;
  for (unsigned Last = Files.lineCount(Call); Call.Line < Last; ++Call.Line)
    if (startsWith(Files.line(Call), "}"))
      break;
  return Call.Line;
}

bool Changes::touch(const Stack &Context) {
  return std::any_of(Context.begin(), Context.end(), [&](const Frame &Call) {
    auto File = Changed.find(pathOf(Call));
    if (!Call.Line || File == Changed.end() || File->first.empty())
      return false;
    // Any later line of the function may handle this call's failure, except a
    // line that has points of its own.
    const std::set<unsigned> &Others = Calls[File->first];
    unsigned End = lastLineOf(Call);
    for (auto [First, Last] : File->second)
      for (unsigned Line = std::max(First, Call.Line);
           Line <= std::min(Last, End); ++Line)
        if (Line == Call.Line || !Others.count(Line))
          return true;
    return false;
  });
}

} // namespace ot
