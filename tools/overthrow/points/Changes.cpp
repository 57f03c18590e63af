#include "points/Changes.h"

#include "report/Sources.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Text.h"
#include "symbols/Symbols.h"

#include <algorithm>
#include <climits>
#include <filesystem>

namespace ot {

static bool touchesMacro(const std::string &Path, const LineRanges &Ranges) {
  std::string Kind =
      lowercase(std::filesystem::path(Path).extension().string());
  if (!isOneOf(Kind, {".c", ".cc", ".cpp", ".cxx", ".h", ".hh", ".hpp", ".hxx",
                      ".inc", ".inl", ".m", ".mm"}))
    return false;
  Sources Files;
  Frame At;
  At.File = Path;
  bool InMacro = false, Continues = false;
  for (unsigned Count = Files.lineCount(At); ++At.Line <= Count;) {
    std::string_view Line = trim(Files.line(At));
    // An include guard or a constant handles no failure.
    if (!Continues)
      InMacro = startsWith(Line, "#") &&
                startsWith(trim(Line.substr(1)), "define") &&
                Line.find_first_of("(\\") != std::string_view::npos;
    Continues = endsWith(Line, "\\");
    if (InMacro && std::any_of(Ranges.begin(), Ranges.end(), [&](auto Range) {
          return Range.first <= At.Line && At.Line <= Range.second;
        }))
      return true;
  }
  return false;
}

Changes::Changes(const std::string &Revision, const std::string &Folder)
    : Top(requireWorkTree(Folder)), Changed(changedSince(Revision, Top)) {
  // Whatever uses an untracked file has changed too.
  for (const auto &[Path, Ranges] : Changed)
    HasChangedMacro |= Ranges.at(0).second != UINT_MAX &&
                       touchesMacro(Top + "/" + Path, Ranges);
}

void Changes::lookFor(const std::string &File) {
  std::error_code Error;
  std::string Real = std::filesystem::canonical(fullPath(File), Error);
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
}

bool Changes::touch(const Stack &Context) const {
  return HasChangedMacro ||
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
