#include "sandbox/linux/Stash.h"

#include "support/Error.h"
#include "support/Files.h"

#include <algorithm>
#include <fcntl.h>
#include <filesystem>

namespace ot {

void FileAttributes::applyTo(const std::string &Path, bool WithTime) const {
  // A step that this user may not take is skipped: the run could not have
  // taken it either.
  FileNode Now(Path);
  if (Now.Status.st_uid != Status.st_uid || Now.Status.st_gid != Status.st_gid)
    std::ignore = lchown(Path.c_str(), Status.st_uid, Status.st_gid);
  writeExtendedAttributes(Path, Extended);
  if (!S_ISLNK(Status.st_mode) &&
      FileNode(Path).Status.st_mode != Status.st_mode)
    chmod(Path.c_str(), Status.st_mode & 07777);
  timespec Times[] = {{0, UTIME_OMIT}, modificationTime(Status)};
  if (WithTime)
    utimensat(AT_FDCWD, Path.c_str(), Times, AT_SYMLINK_NOFOLLOW);
}

/// Writes only the blocks that differ. So it needs no room for what was not
/// changed, and a hole stays a hole.
static bool makeEqual(int From, int To) {
  constexpr size_t BlockSize = 64 << 10;
  off_t Size = lseek(From, 0, SEEK_END);
  if (Size < 0 || (lseek(To, 0, SEEK_END) != Size && ftruncate(To, Size) != 0))
    return false;
  lseek(From, 0, SEEK_SET);
  std::string Wanted, Present;
  for (off_t At = 0; At < Size; At += Wanted.size()) {
    Wanted.resize(std::min<off_t>(BlockSize, Size - At));
    Present.resize(Wanted.size());
    if (!readAll(From, Wanted.data(), Wanted.size()) ||
        pread(To, Present.data(), Present.size(), At) < 0)
      return false;
    if (Wanted != Present &&
        (lseek(To, At, SEEK_SET) < 0 || !writeAll(To, Wanted)))
      return false;
  }
  return true;
}

/// Its owner may have denied itself the access, for a time.
static Descriptor openAnyway(const std::string &Path, int Flags) {
  auto Open = [&] {
    return Descriptor(open(Path.c_str(), Flags | O_NOFOLLOW | O_CLOEXEC, 0600));
  };
  if (Descriptor File = Open(); File || errno != EACCES)
    return File;
  mode_t Mode = FileNode(Path).Status.st_mode & 07777;
  chmod(Path.c_str(), Mode | S_IRUSR | S_IWUSR);
  Descriptor File = Open();
  chmod(Path.c_str(), Mode);
  errno = EACCES;
  return File;
}

Stash::~Stash() { rmdir(FolderPath.c_str()); }

Stash::Entry Stash::newEntry(const std::string &Path) {
  if (!Folder) {
    std::string Template =
        std::filesystem::canonical(std::filesystem::temp_directory_path()) /
        "overthrow-undo-XXXXXX";
    if (!mkdtemp(Template.data()))
      failWithErrno("a folder for its copy in {}",
                    std::filesystem::temp_directory_path().string());
    FolderPath = Template;
    Folder = Descriptor(open(FolderPath.c_str(), O_RDONLY | O_CLOEXEC));
  }
  // The name helps a user who has to put it back by hand.
  return own(fmt::format("{}-{}", ++Count, fileName(Path).substr(0, 200)));
}

Stash::Entry Stash::own(std::string Name) {
  return {new std::string(std::move(Name)), [this](const std::string *Name) {
            if (!std::count(Stranded.begin(), Stranded.end(), *Name))
              unlinkat(Folder.get(), Name->c_str(), 0);
            delete Name;
          }};
}

Stash::Entry Stash::link(const std::string &Path) {
  Entry Kept = newEntry(Path);
  return linkat(AT_FDCWD, Path.c_str(), Folder.get(), Kept->c_str(), 0) == 0
             ? Kept
             : nullptr;
}

Stash::Entry Stash::linkBeside(const std::string &Path) {
  std::string Name =
      fmt::format("{}/.overthrow-{}-{}", Path.substr(0, Path.rfind('/')),
                  getpid(), ++Count);
  return linkat(AT_FDCWD, Path.c_str(), AT_FDCWD, Name.c_str(), 0) == 0
             ? own(Name)
             : nullptr;
}

Stash::Entry Stash::copy(const std::string &Path) {
  Entry Kept = newEntry(Path);
  Descriptor To(openat(Folder.get(), Kept->c_str(),
                       O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, 0600));
  Descriptor From = To ? openAnyway(Path, O_RDONLY) : Descriptor();
  if (!From || !makeEqual(From.get(), To.get()))
    failWithErrno("its copy in {}", FolderPath.empty() ? "memory" : FolderPath);
  return Kept;
}

std::string Stash::leave(const Entry &Kept) {
  Stranded.push_back(*Kept);
  return FolderPath + "/" + *Kept;
}

void Stash::failToRestore(const Entry &Kept, const std::string &Path) {
  failWithErrno("cannot put back '{}', whose contents are kept in {}", Path,
                leave(Kept));
}

void Stash::linkBack(const Entry &Kept, const std::string &Path) {
  if (linkat(Folder.get(), Kept->c_str(), AT_FDCWD, Path.c_str(), 0) != 0)
    failToRestore(Kept, Path);
}

void Stash::copyBack(const Entry &Kept, const std::string &Path) {
  Descriptor From(openat(Folder.get(), Kept->c_str(), O_RDONLY | O_CLOEXEC));
  Descriptor To = openAnyway(Path, O_RDWR | O_CREAT);
  if (From && To && makeEqual(From.get(), To.get()))
    return;
  // On a full disk, moving the copy takes no room.
  if (int Error = errno;
      renameat(Folder.get(), Kept->c_str(), AT_FDCWD, Path.c_str()) != 0) {
    errno = Error;
    failToRestore(Kept, Path);
  }
}

} // namespace ot
