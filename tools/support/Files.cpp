#include "support/Files.h"

#include "support/Descriptor.h"
#include "support/Error.h"
#include "support/ProcessTree.h"
#include "support/Text.h"

#include <filesystem>

namespace fs = std::filesystem;

namespace ot {

std::optional<std::string> readFile(const std::string &Path, size_t Limit) {
  Descriptor File = openFile(Path, Access::Read);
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

static fs::path followLinks(const std::string &Path) {
  std::error_code Error;
  fs::path Target = fs::weakly_canonical(fs::absolute(Path), Error);
  return Error ? fs::absolute(Path) : Target;
}

void checkReplaceable(const std::string &Path, const std::string &Program) {
  if (Path == "-" || isSpecialFile(Path))
    return;
  fs::path Target = followLinks(Path);
  if (std::error_code Ignored; fs::is_directory(Target, Ignored))
    fail("cannot write '{}': it is a folder", Path);
  if (std::error_code Ignored;
      fs::equivalent(Target, findProgram(Program), Ignored))
    fail("cannot write '{}': it is the program to run", Path);
  if (!canWriteIn(Target.parent_path().generic_string()))
    failWithErrno("cannot write '{}'", Path);
}

void replaceFile(const std::string &Path, std::string_view Contents) {
  if (Path == "-" || isSpecialFile(Path)) {
    Descriptor File =
        Path == "-" ? Descriptor() : openFile(Path, Access::Append);
    if ((!File && Path != "-") ||
        !writeAll(File ? File.get() : StandardOutput, Contents))
      failWithErrno("cannot write '{}'", Path);
    return;
  }
  std::string Target = followLinks(Path).generic_string();
  std::string Temporary = fmt::format("{}.{}.part", Target, ownProcessId());
  Descriptor File = openFile(Temporary, Access::Create);
  if (!File)
    failWithErrno("cannot write '{}'", Path);
  std::error_code Error, Ignored;
  if (fs::file_status Old = fs::status(Target, Ignored); fs::exists(Old))
    fs::permissions(Temporary, Old.permissions() & fs::perms::all, Ignored);
  if (writeAll(File.get(), Contents) && flushToDisk(File.get()))
    fs::rename(Temporary, Target, Error);
  else
    Error.assign(errno, std::generic_category());
  if (!Error)
    return;
  fs::remove(Temporary, Ignored);
  throw std::system_error(
      Error, fmt::format("cannot write '{}', which is left as it was", Path));
}

const std::string &startFolder() {
  static const std::string Folder = [] {
    std::error_code Ignored;
    return fs::current_path(Ignored).generic_string();
  }();
  return Folder;
}

std::string fullPath(const std::string &Path) {
  return (fs::path(startFolder()) / Path).lexically_normal().generic_string();
}

std::string displayPath(const std::string &Path) {
  static const std::string Folder = startFolder() + "/";
  std::string Normal = fs::path(Path).lexically_normal().generic_string();
  // On Windows, it may lack the drive.
  std::string Whole = isAbsolute(Normal) ? fullPath(Normal) : Normal;
  return Folder.size() > 2 && startsWith(Whole, Folder)
             ? Whole.substr(Folder.size())
             : Normal;
}

std::string folderOf(const std::string &Path) {
  return fs::path(Path).parent_path().generic_string();
}

bool isAbsolute(const std::string &Path) {
  return fs::path(Path).has_root_directory();
}

std::string_view fileName(std::string_view Path) {
  return Path.substr(Path.rfind('/') + 1);
}

} // namespace ot
