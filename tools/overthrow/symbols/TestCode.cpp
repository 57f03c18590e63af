#include "symbols/TestCode.h"

#include "overthrow/internal/marks.h"
#include "overthrow/internal/test_paths.h"
#include "support/Files.h"
#include "support/Text.h"

#include <filesystem>
#include <fmt/ranges.h>

namespace ot {

namespace fs = std::filesystem;
using __ot::SourceEntry;

void SourceList::add(const std::string &Path, const ObjectFile &Module) {
  for (std::string_view Entry :
       split(Module.section(OT_SOURCE_SECTION), '\0')) {
    if (Entry.empty())
      continue;
    auto What = static_cast<SourceEntry>(Entry[0]);
    std::string Text(Entry.substr(1));
    (What == SourceEntry::TestFunction    ? TestFunctions
     : What == SourceEntry::FrameworkFile ? FrameworkFiles
     : What == SourceEntry::FileWithTests ? FilesWithTests
                                          : Files)
        .insert(Text);
    if (What == SourceEntry::FileWithMain)
      Mains[Path] = Text;
    if (What == SourceEntry::FileWithMain && __ot::isTestName(fileName(Path)))
      TestMains.insert(Text);
  }
}

/// The length of the path of the folder that holds all the files.
static size_t commonFolder(const std::set<std::string> &Files) {
  const std::string &First = *Files.begin(), &Last = *Files.rbegin();
  return First.rfind('/', std::mismatch(First.begin(), First.end(),
                                        Last.begin(), Last.end())
                                  .first -
                              First.begin() - (First[0] == Last[0])) +
         1;
}

/// The same for the top folder of the file's project; zero if none is seen.
static size_t projectFolder(const std::string &File) {
  std::error_code Ignored;
  size_t Length = 0;
  for (fs::path Folder = fs::path(File).parent_path();
       Folder.has_relative_path(); Folder = Folder.parent_path()) {
    for (const char *Name : {"CMakeLists.txt", "meson.build", "configure.ac",
                             "configure", "Makefile", ".git"})
      if (fs::exists(Folder / Name, Ignored))
        Length = Folder.native().size() + 1;
    if (fs::exists(Folder / ".git", Ignored))
      break;
  }
  return Length;
}

static bool matchesAny(const std::vector<std::string> &Globs,
                       const std::string &File) {
  return std::any_of(Globs.begin(), Globs.end(), [&](const std::string &Glob) {
    return matchesName(displayPath(Glob), displayPath(File), "/");
  });
}

TestCode::TestCode(const SourceList &Sources, const TestCodeRules &Rules) {
  if (Sources.Files.empty() ||
      (!Rules.IsSuite && Rules.Tests.empty() && Sources.TestFunctions.empty()))
    return;
  for (const std::string &File : Sources.FrameworkFiles)
    FrameworkPaths.insert(displayPath(File));
  // The project itself may lie in a folder called test.
  size_t Common = commonFolder(Sources.Files);
  auto HasTestFolder = [&](const std::string &File) {
    auto From = [&](size_t Start) {
      return __ot::isTestPath(
          File.substr(Start, File.size() - fileName(File).size() - Start));
    };
    return From(Common) && From(std::max(Common, projectFolder(File)));
  };
  bool SharesFile = false;
  for (const std::string &File : Sources.Files)
    if (matchesAny(Rules.Library, File))
      SharesFile |= Sources.FilesWithTests.count(File) != 0;
    else if (matchesAny(Rules.Tests, File))
      Files[File] = Reason::Rule;
    else if (Sources.FilesWithTests.count(File))
      Files[File] = Reason::Framework;
    else if (HasTestFolder(File))
      Files[File] = Reason::Folder;
    else if (__ot::isTestName(fileName(File)) || Sources.TestMains.count(File))
      Files[File] = Reason::Name;
    else if (Rules.TargetSources.count(File))
      Files[File] = Reason::Target;
  // Something must be under test.
  for (Reason Weakest :
       {Reason::Target, Reason::Name, Reason::Folder, Reason::Framework})
    if (Files.size() == Sources.Files.size())
      for (auto Each = Files.begin(); Each != Files.end();) {
        SharesFile |= Weakest == Reason::Framework;
        Each = Each->second == Weakest ? Files.erase(Each) : std::next(Each);
      }
  if (SharesFile)
    Functions = Sources.TestFunctions;
  for (const auto &[File, Why] : Files)
    DisplayPaths.insert(displayPath(File));
}

bool TestCode::contains(const Frame &At) const {
  return isFrameworks(At) || DisplayPaths.count(At.File) ||
         Functions.count(At.Function);
}

std::vector<uint32_t> TestCode::fileHashes() const {
  std::vector<uint32_t> Hashes;
  Hashes.reserve(Files.size());
  for (const auto &[File, Why] : Files)
    Hashes.push_back(__ot::markHash(File));
  std::sort(Hashes.begin(), Hashes.end());
  return Hashes;
}

std::string TestCode::describe() const {
  static constexpr const char *Reasons[] = {
      "by --test-code", "for using a framework", "by folder", "by name",
      "by the build's targets"};
  if (empty())
    return "no file was taken for test code, so all code is judged alike. "
           "--test-code names the tests' files";
  std::map<Reason, std::vector<std::string>> ByReason;
  for (const auto &[File, Why] : Files)
    ByReason[Why].emplace_back(fileName(File));
  std::vector<std::string> Parts;
  Parts.reserve(ByReason.size() + 1);
  for (const auto &[Why, Names] : ByReason)
    Parts.push_back(fmt::format("{} {} ({})", counted(Names.size(), "file"),
                                Reasons[static_cast<size_t>(Why)],
                                listed(Names, 3)));
  if (!Functions.empty())
    Parts.emplace_back("the functions that use a framework");
  return fmt::format("taken for test code: {}. --test-code and --library-code "
                     "overrule that",
                     fmt::join(Parts, "; "));
}

} // namespace ot
