#include "report/SourceTree.h"

#include "support/Files.h"

#include <filesystem>

namespace ot {

namespace fs = std::filesystem;

static std::string fromRoot(const fs::path &File, const fs::path &Root) {
  auto IsBelow = [](const fs::path &Path) {
    return !Path.empty() && *Path.begin() != "..";
  };
  std::error_code Ignored;
  fs::path Whole = fs::absolute(File, Ignored);
  // Symbolic links may hide that the file is below the root, or that it is not.
  if (fs::path Real = fs::relative(Whole, Root, Ignored); IsBelow(Real))
    return Real.generic_string();
  Whole = Whole.lexically_normal();
  fs::path Spelled = Whole.lexically_relative(Root.lexically_normal());
  return (IsBelow(Spelled) ? Spelled : Whole).generic_string();
}

const std::string &SourceTree::path(const std::string &File) {
  auto [Entry, IsNew] = Paths.try_emplace(File, File);
  if (IsNew && !Root.empty() && !File.empty())
    Entry->second = fromRoot(File, Root);
  return Entry->second;
}

std::string SourceTree::location(Frame At) {
  At.File = path(At.File);
  return At.location();
}

bool SourceTree::holds(const Frame &At) {
  // The C library's debug information has relative names too.
  return At.IsUsers && !At.File.empty() && !isAbsolute(path(At.File));
}

const Frame *SourceTree::anchor(const Finding &Found) {
  std::vector<const Frame *> Candidates;
  if (const Frame *Subject = Found.Fault.subject())
    Candidates.push_back(Subject);
  for (const Frame &Each : Found.Fault.Frames)
    Candidates.push_back(&Each);
  if (!Found.Injected.empty())
    for (const Frame &Each : Found.Injected[0].Frames)
      Candidates.push_back(&Each);
  const Frame *Outside = nullptr;
  for (const Frame *Each : Candidates) {
    if (holds(*Each))
      return Each;
    if (!Outside && !Each->File.empty())
      Outside = Each;
  }
  return Outside;
}

} // namespace ot
