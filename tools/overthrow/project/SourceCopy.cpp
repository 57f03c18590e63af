#include "project/SourceCopy.h"

#include "supervisor/Interrupts.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/Text.h"

#include <map>

namespace ot {

namespace fs = std::filesystem;

/// The size and time of each file, by its path in the project.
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

static void copyEntry(const fs::directory_entry &From, const fs::path &Source,
                      const fs::path &To, bool IsUpdate) {
  fs::remove_all(To);
  if (From.is_symlink()) {
    // No link may lead back to the original.
    fs::path Target = fs::read_symlink(From);
    if (Target.is_absolute() &&
        startsWith(Target.native() + "/", Source.native() + "/"))
      Target = Target.lexically_relative(From.path().parent_path());
    return fs::create_symlink(Target, To);
  }
  fs::copy_file(From, To);
  // Autotools compare the times of their files. But a change is always new.
  if (!IsUpdate)
    fs::last_write_time(To, From.last_write_time());
}

static Versions readList(const fs::path &List) {
  Versions Known;
  std::string Text = readFile(List).value_or("");
  for (std::string_view Entry : split(Text, '\0'))
    if (size_t Space = Entry.find(' '); Space != Entry.npos)
      Known[std::string(Entry.substr(Space + 1))] = Entry.substr(0, Space);
  return Known;
}

/// A project may refer to what lies beside it.
static void linkNeighbours(const fs::path &Source, const fs::path &Copy) {
  constexpr size_t MaxNeighbours = 1000;
  std::error_code Ignored;
  size_t Count = 0;
  for (const auto &Each : fs::directory_iterator(Source.parent_path(), Ignored))
    if (++Count <= MaxNeighbours && Each.path() != Source)
      fs::create_symlink(Each, Copy.parent_path() / Each.path().filename(),
                         Ignored);
}

void updateCopy(const fs::path &Source, const fs::path &Copy,
                const fs::path &List) try {
  Versions Before = readList(List), Gone = Before;
  std::string Text;
  fs::create_directories(Copy);
  linkNeighbours(Source, Copy);
  for (fs::recursive_directory_iterator Each(
           Source, fs::directory_options::skip_permission_denied);
       Each != end(Each); ++Each) {
    if (interruption())
      fail("interrupted");
    std::string Name = Each->path().lexically_relative(Source);
    if (isLeftOut(*Each, List.parent_path())) {
      Each.disable_recursion_pending();
    } else if (!Each->is_symlink() && Each->is_directory()) {
      if (!fs::is_directory(fs::symlink_status(Copy / Name)))
        fs::remove(Copy / Name);
      fs::create_directory(Copy / Name);
      Gone.erase(Name);
    } else if (Each->is_symlink() || Each->is_regular_file()) {
      std::string Version =
          Each->is_symlink()
              ? std::to_string(fs::hash_value(fs::read_symlink(*Each)))
              : fmt::format(
                    "{}/{}/{}", Each->file_size(),
                    Each->last_write_time().time_since_epoch().count(),
                    static_cast<unsigned>(Each->status().permissions()));
      if (auto Known = Before.find(Name);
          Known == Before.end() || Known->second != Version ||
          !fs::exists(fs::symlink_status(Copy / Name)))
        copyEntry(*Each, Source, Copy / Name,
                  Known != Before.end() && Known->second != Version);
      Gone.erase(Name);
      Text += Version + " " + Name + '\0';
    }
  }
  for (const auto &[Name, Version] : Gone)
    if (std::error_code Ignored; !contains("/" + Name, "/../"))
      fs::remove(Copy / Name, Ignored);
  replaceFile(List, Text);
} catch (const fs::filesystem_error &Error) {
  fail("cannot copy '{}' for the build: {}", Error.path1().native(),
       Error.code().message());
}

} // namespace ot
