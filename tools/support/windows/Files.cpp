#include "support/Files.h"

#include "support/Text.h"
#include "support/windows/Win32.h"

#include <filesystem>

namespace fs = std::filesystem;

namespace ot {

// The full name of NUL or CON has this prefix, as that of a pipe does.
bool isSpecialFile(const std::string &Path) {
  char Full[MAX_PATH] = "";
  GetFullPathNameA(Path.c_str(), sizeof Full, Full, nullptr);
  return startsWith(Full, R"(\\.\)");
}

bool canWriteIn(const std::string &Folder) {
  return static_cast<bool>(adopt(CreateFileA(
      Folder.c_str(), FILE_ADD_FILE,
      FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
      OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, nullptr)));
}

bool isExecutable(const std::string &Path) {
  std::error_code Ignored;
  return fs::is_regular_file(Path, Ignored);
}

// As cmd.exe does, this looks in the working folder first.
std::string findProgram(const std::string &Name) {
  const char *Listed = getenv("PATH");
  bool IsPath = fs::path(Name).has_parent_path();
  std::string Folders = IsPath || !Listed ? "" : ";" + std::string(Listed);
  for (std::string_view Folder : split(Folders, ';'))
    for (const char *Suffix : {".exe", ".bat", ".cmd", ""})
      if (fs::path Candidate = fs::path(Folder) / (Name + Suffix);
          isExecutable(Candidate.generic_string()))
        return Candidate.generic_string();
  return IsPath ? Name : "";
}

} // namespace ot
