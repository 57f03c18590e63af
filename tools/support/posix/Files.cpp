#include "support/Files.h"

#include "support/Text.h"

#include <filesystem>
#include <unistd.h>

namespace fs = std::filesystem;

namespace ot {

bool isSpecialFile(const std::string &Path) {
  std::error_code Ignored;
  return fs::is_other(Path, Ignored) || startsWith(Path, "/dev/std") ||
         startsWith(Path, "/dev/fd/");
}

bool canWriteIn(const std::string &Folder) {
  return access(Folder.c_str(), W_OK | X_OK) == 0;
}

bool isExecutable(const std::string &Path) {
  std::error_code Ignored;
  return fs::is_regular_file(Path, Ignored) && access(Path.c_str(), X_OK) == 0;
}

std::string findProgram(const std::string &Name) {
  if (contains(Name, "/"))
    return Name;
  const char *Folders = getenv("PATH");
  for (std::string_view Folder :
       split(Folders ? Folders : "/usr/bin:/bin", ':')) {
    fs::path Candidate = fs::path(Folder.empty() ? "." : Folder) / Name;
    if (isExecutable(Candidate))
      return Candidate;
  }
  return {};
}

} // namespace ot
