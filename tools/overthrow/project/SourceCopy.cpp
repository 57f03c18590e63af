#include "project/SourceCopy.h"

#include "sandbox/Effects.h"
#include "supervisor/Interrupts.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Text.h"

#include <map>

namespace ot {

namespace fs = std::filesystem;

/// The size and time of each file, by its path.
using Versions = std::map<std::string, std::string>;

static bool isLeftOut(const fs::directory_entry &Entry, const fs::path &Home) {
  const fs::path &Path = Entry.path();
  std::error_code Ignored;
  if (Entry.is_symlink() || !Entry.is_directory())
    return isOneOf(Path.filename().native(),
                   {"CMakeCache.txt", "config.status", "config.cache"}) ||
           Path.extension() == ".lo" ||
           (Path.extension() == ".o" &&
            !contains(Path.parent_path().filename().native(), "data"));
  return Path == Home ||
         isOneOf(Path.filename().native(),
                 {".git", ".hg", ".svn", ".libs", "CMakeFiles"}) ||
         fs::exists(Path / "meson-private", Ignored) ||
         (fs::exists(Path / "CMakeCache.txt", Ignored) &&
          !fs::exists(Path / "CMakeLists.txt", Ignored));
}

static Versions readList(const fs::path &List) {
  Versions Known;
  std::string Text = readFile(List).value_or("");
  for (std::string_view Entry : split(Text, '\0'))
    if (size_t Space = Entry.find(' '); Space != Entry.npos)
      Known[std::string(Entry.substr(Space + 1))] = Entry.substr(0, Space);
  return Known;
}

static bool isSystems(const fs::path &Path) {
  constexpr std::string_view Folders[] = {"/usr", "/bin",  "/lib", "/etc",
                                          "/dev", "/proc", "/sys"};
  return std::any_of(std::begin(Folders), std::end(Folders),
                     [&](auto Each) { return isWithin(Path.native(), Each); });
}

static bool mayReferToOthers(const fs::path &File) {
  return isOneOf(File.filename().native(),
                 {"CMakeLists.txt", "meson.build", "configure.ac"}) ||
         contains(lowercase(File.filename().native()), "makefile") ||
         isOneOf(File.extension().native(),
                 {".cmake", ".mk", ".am", ".sh", ".c", ".cc", ".cpp", ".h",
                  ".hpp"});
}

namespace {

class Copier {
public:
  Copier(const fs::path &Source, fs::path Mirror, const fs::path &List)
      : Source(Source), Mirror(std::move(Mirror)), List(List),
        Before(readList(List)), Gone(Before), Roots{Source} {}

  void run() {
    for (size_t I = 0; I < Roots.size(); ++I) {
      fs::directory_entry Root(Roots[I]);
      fs::create_directories(copyOf(Root).parent_path());
      copy(Root);
      if (Root.is_symlink() || !Root.is_directory())
        continue;
      for (fs::recursive_directory_iterator Each(
               Root, fs::directory_options::skip_permission_denied);
           Each != end(Each); ++Each)
        isLeftOut(*Each, List.parent_path()) ? Each.disable_recursion_pending()
                                             : copy(*Each);
    }
    for (const auto &[Name, Version] : Gone)
      if (std::error_code Ignored; !contains(Name, "/../"))
        fs::remove(copyOf(Name), Ignored);
    replaceFile(List, Text);
  }

private:
  fs::path copyOf(const fs::path &Path) const {
    return Mirror / Path.relative_path();
  }

  /// No path in the copy may lead back to an original, so the outermost folder
  /// on the way that does not hold the project is copied too.
  void need(const fs::path &Path) {
    fs::path Top;
    for (auto Part = Path.begin();
         Part != Path.end() &&
         isWithin(Source.native(), (Top /= *Part).native());)
      ++Part;
    std::error_code Ignored;
    if (Top.parent_path() == "/" || Top.parent_path() == "/home")
      Top = Path;
    if (!isWithin(Source.native(), Top.native()) && fs::exists(Path, Ignored) &&
        !isSystems(Path) &&
        std::none_of(Roots.begin(), Roots.end(), [&](const fs::path &Each) {
          return isWithin(Top.native(), Each.native());
        }))
      Roots.push_back(Top);
  }

  void findReferences(const fs::path &File) {
    constexpr size_t MaxSize = 1 << 20;
    std::string Contents = readFile(File, MaxSize).value_or("");
    for (size_t At = 0; (At = Contents.find("../", At)) != std::string::npos;) {
      size_t End = std::min(Contents.find_first_of(" \t\r\n\"'$*;:,()<>\\", At),
                            Contents.size());
      for (const fs::path &From : {File.parent_path(), Source}) {
        // What is named may be one that the build makes.
        fs::path Whole =
                     (From / Contents.substr(At, End - At)).lexically_normal(),
                 Named = Whole;
        for (std::error_code Ignored;
             Named.has_relative_path() && !fs::exists(Named, Ignored);)
          Named = Named.parent_path();
        need(Named);
        if (Named == Whole)
          break;
      }
      At = End;
    }
  }

  void copyLink(const fs::path &Link) {
    fs::path Target = fs::read_symlink(Link),
             Whole = (Link.parent_path() / Target).lexically_normal();
    need(Whole);
    fs::remove_all(copyOf(Link));
    fs::create_symlink(
        isSystems(Whole) && !isWithin(Whole.native(), Source.native()) ? Whole
        : Target.is_absolute() ? copyOf(Whole)
                               : Target,
        copyOf(Link));
  }

  void copyFile(const fs::directory_entry &From) {
    constexpr uint64_t MaxOutsideGb = 1;
    const std::string &Name = From.path().native();
    if (!isWithin(Name, Source.native()) &&
        (OutsideBytes += From.file_size()) >> 30 >= MaxOutsideGb)
      fail("the project refers to more than {} GB outside its folder, such as "
           "'{}'. Build it yourself with "
           "overthrow-cc, and give its test command to overthrow sweep",
           MaxOutsideGb, Name);
    std::string Version =
        fmt::format("{}/{}/{}", From.file_size(),
                    From.last_write_time().time_since_epoch().count(),
                    static_cast<unsigned>(From.status().permissions()));
    Text += Version + " " + Name + '\0';
    if (mayReferToOthers(From))
      findReferences(From);
    fs::path To = copyOf(From);
    auto Known = Before.find(Name);
    bool HasChanged = Known != Before.end() && Known->second != Version;
    if (Known != Before.end() && !HasChanged &&
        fs::exists(fs::symlink_status(To)))
      return;
    fs::remove_all(To);
    fs::copy_file(From, To);
    // Autotools compare the times of their files. But a change is always new.
    if (!HasChanged)
      fs::last_write_time(To, From.last_write_time());
  }

  void copy(const fs::directory_entry &From) {
    if (interruption())
      fail("the build was interrupted");
    Gone.erase(From.path());
    if (From.is_symlink()) {
      copyLink(From);
      Text += "link " + From.path().native() + '\0';
    } else if (From.is_directory()) {
      if (!fs::is_directory(fs::symlink_status(copyOf(From))))
        fs::remove(copyOf(From));
      fs::create_directory(copyOf(From));
    } else if (From.is_regular_file()) {
      copyFile(From);
    }
  }

  const fs::path Source, Mirror, List;
  Versions Before, Gone;
  std::vector<fs::path> Roots;
  /// The next list.
  std::string Text;
  uint64_t OutsideBytes = 0;
};

} // namespace

void updateCopy(const fs::path &Source, const fs::path &Mirror,
                const fs::path &List) try {
  Copier(Source, Mirror, List).run();
} catch (const fs::filesystem_error &Error) {
  fail("cannot copy '{}' for the build: {}", Error.path1().native(),
       Error.code().message());
}

} // namespace ot
