#include "points/Changes.h"

#include "support/Error.h"
#include "support/Files.h"
#include "support/Text.h"
#include "symbols/Symbols.h"

#include <algorithm>
#include <climits>
#include <filesystem>

namespace ot {

static bool isSourceFile(const std::string &Path) {
  return isOneOf(lowercase(std::filesystem::path(Path).extension().string()),
                 {".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx",
                  ".inc", ".inl", ".m", ".mm"});
}

bool Changes::touchesDefinition(const std::string &Path,
                                const LineRanges &Ranges) {
  Frame At;
  At.File = Top + "/" + Path;
  bool InMacro = false, Continues = false;
  for (unsigned Count = Text.lineCount(At); ++At.Line <= Count;) {
    std::string_view Line = trim(Text.line(At));
    if (!Continues)
      InMacro =
          startsWith(Line, "#") && startsWith(trim(Line.substr(1)), "define");
    Continues = endsWith(Line, "\\");
    if (std::none_of(Ranges.begin(), Ranges.end(), [&](auto Range) {
          return Range.first <= At.Line && At.Line <= Range.second;
        }))
      continue;
    bool IsRemark = startsWith(Line, "/") || startsWith(Line, "*");
    if (InMacro || (!IsRemark && (contains(Line, "=") || endsWith(Line, ",")) &&
                    Graph.isBetweenFunctions(At)))
      return true;
  }
  return false;
}

Changes::Changes(const std::string &Revision, const std::string &Folder)
    : Top(requireWorkTree(Folder)), Changed(changedSince(Revision, Top)) {}

void Changes::lookFor(const std::string &File) {
  std::error_code Error;
  std::string Real =
      std::filesystem::canonical(fullPath(File), Error).generic_string();
  SeesSource |= startsWith(Real, Top + "/");
  if (Error && Missing.empty())
    Missing = File;
}

void Changes::learn(const Log &Clean, const std::vector<Stack> &Contexts,
                    Symbols &Names) {
  for (const auto &[Key, Module] : Clean.Modules)
    if (Modules.insert(Module.Path).second)
      Graph.addOutlines(Names.fileOf(Module.Path).section(OT_OUTLINE_SECTION));
  for (const Stack &Context : Contexts) {
    Graph.addStack(Context);
    for (const Frame &Each : Context)
      if (Each.IsUsers && Each.Line && Files.insert(Each.File).second)
        lookFor(Each.File);
  }
  Graph.spread(Changed);
  // Whatever uses an untracked file has changed too.
  for (const auto &[Path, Ranges] : Changed)
    AffectsAll =
        AffectsAll || (Ranges.at(0).second != UINT_MAX && isSourceFile(Path) &&
                       touchesDefinition(Path, Ranges));
}

bool Changes::touch(const Stack &Context) const {
  return AffectsAll ||
         std::any_of(Context.begin(), Context.end(), [&](const Frame &Call) {
           return Call.Line && Graph.isAffected(Call);
         });
}

std::optional<std::string> Changes::whyNoSource() const {
  if (SeesSource)
    return std::nullopt;
  return fmt::format("no stack has a line in {}", Top) +
         (Missing.empty()
              ? "; was the program built from there, with line tables?"
              : fmt::format(", as the program's line tables name files that do "
                            "not exist, such as '{}'; if -ffile-prefix-map or "
                            "-fdebug-prefix-map has rewritten them, build "
                            "without it",
                            printable(Missing)));
}

} // namespace ot
