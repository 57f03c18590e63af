#include "support/Files.h"

#include "support/Descriptor.h"
#include "support/Error.h"
#include "support/Text.h"

#include <fcntl.h>
#include <filesystem>
#include <sys/stat.h>

namespace fs = std::filesystem;

namespace ot {

std::optional<std::string> readFile(const std::string &Path, size_t Limit) {
  Descriptor File(open(Path.c_str(), O_RDONLY | O_CLOEXEC));
  if (!File)
    return std::nullopt;
  std::optional<std::string> Contents =
      readUpTo(File.get(), std::max(Limit, Limit + 1));
  if (Contents && Contents->size() > Limit) {
    errno = EFBIG;
    return std::nullopt;
  }
  return Contents;
}

/// A pipe or a device, such as /dev/null, is written to and never replaced.
static bool isSpecial(const std::string &Path) {
  std::error_code Ignored;
  return fs::is_other(Path, Ignored) || startsWith(Path, "/dev/std") ||
         startsWith(Path, "/dev/fd/");
}

static fs::path followLinks(const std::string &Path) {
  std::error_code Error;
  fs::path Target = fs::weakly_canonical(fs::absolute(Path), Error);
  return Error ? fs::absolute(Path) : Target;
}

void checkReplaceable(const std::string &Path, const std::string &Program) {
  if (Path == "-" || isSpecial(Path))
    return;
  fs::path Target = followLinks(Path);
  if (std::error_code Ignored; fs::is_directory(Target, Ignored))
    fail("cannot write '{}': it is a folder", Path);
  if (std::error_code Ignored;
      fs::equivalent(Target, findProgram(Program), Ignored))
    fail("cannot write '{}': it is the program to run", Path);
  if (access(Target.parent_path().c_str(), W_OK | X_OK) != 0)
    failWithErrno("cannot write '{}'", Path);
}

void replaceFile(const std::string &Path, std::string_view Contents) {
  if (Path == "-" || isSpecial(Path)) {
    Descriptor File(Path == "-"
                        ? dup(STDOUT_FILENO)
                        : open(Path.c_str(), O_WRONLY | O_APPEND | O_CLOEXEC));
    if (!File || !writeAll(File.get(), Contents))
      failWithErrno("cannot write '{}'", Path);
    return;
  }
  std::string Target = followLinks(Path);
  std::string Temporary = fmt::format("{}.{}.part", Target, getpid());
  Descriptor File(
      open(Temporary.c_str(), O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666));
  if (!File)
    failWithErrno("cannot write '{}'", Path);
  if (struct stat Old; stat(Target.c_str(), &Old) == 0)
    fchmod(File.get(), Old.st_mode & 0777);
  if (writeAll(File.get(), Contents) && fsync(File.get()) == 0 &&
      rename(Temporary.c_str(), Target.c_str()) == 0)
    return;
  int Error = errno;
  unlink(Temporary.c_str());
  errno = Error;
  failWithErrno("cannot write '{}', which is left as it was", Path);
}

const std::string &startFolder() {
  static const std::string Folder = [] {
    std::error_code Ignored;
    return fs::current_path(Ignored).string();
  }();
  return Folder;
}

std::string fullPath(const std::string &Path) {
  return (fs::path(startFolder()) / Path).lexically_normal();
}

std::string displayPath(const std::string &Path) {
  static const std::string Folder = startFolder() + "/";
  std::string Normal = fs::path(Path).lexically_normal();
  return Folder.size() > 2 && startsWith(Normal, Folder)
             ? Normal.substr(Folder.size())
             : Normal;
}

std::string_view fileName(std::string_view Path) {
  return Path.substr(Path.rfind('/') + 1);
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
