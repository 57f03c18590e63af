// Keeps the files that a run removes or overwrites, until they are put back.
#ifndef OT_SANDBOX_LINUX_STASH_H
#define OT_SANDBOX_LINUX_STASH_H

#include "sandbox/linux/Platform.h"

#include <memory>

namespace ot {

/// Device, inode and time of birth.
using FileId = std::tuple<dev_t, ino_t, uint64_t>;

/// What a path names, with no link followed.
struct FileNode {
  explicit FileNode(std::string Path)
      : Path(std::move(Path)), Exists(lstat(this->Path.c_str(), &Status) == 0) {
  }
  /// Ask while it is still there.
  FileId id() const { return {Status.st_dev, Status.st_ino, birthTime(Path)}; }

  std::string Path;
  struct stat Status = {};
  bool Exists;
};

/// A file's owner, mode, extended attributes and time of modification.
struct FileAttributes : FileNode {
  explicit FileAttributes(const std::string &Path)
      : FileNode(Path), Extended(readExtendedAttributes(Path)) {}
  void applyTo(const std::string &Path, bool WithTime) const;

  ExtendedAttributes Extended;
};

class Stash {
public:
  /// With no folder given, it makes one in TMPDIR when it first needs it.
  explicit Stash(Descriptor Folder = {}) : Folder(std::move(Folder)) {}
  Stash(const Stash &) = delete;
  Stash &operator=(const Stash &) = delete;
  ~Stash();

  /// The name of a kept file, which is removed with the last reference.
  using Entry = std::shared_ptr<const std::string>;

  /// Keeps the file itself, under another name. Null if it cannot be linked, as
  /// when it lies on another mount.
  Entry link(const std::string &Path);
  /// The same, under a hidden name in its own folder, where a run could see it.
  Entry linkBeside(const std::string &Path);
  /// Keeps its contents. Fails if it cannot.
  Entry copy(const std::string &Path);

  /// These fail if they cannot. The kept file then stays, and they say where.
  void linkBack(const Entry &Kept, const std::string &Path);
  void copyBack(const Entry &Kept, const std::string &Path);

  /// Leaves it for the user, and says where.
  std::string leave(const Entry &Kept);

  /// Empty if there is none on disk.
  const std::string &path() const { return FolderPath; }

private:
  Entry newEntry(const std::string &Path);
  Entry own(std::string Name);
  [[noreturn]] void failToRestore(const Entry &Kept, const std::string &Path);

  Descriptor Folder;
  std::string FolderPath;
  uint64_t Count = 0;
  std::vector<std::string> Stranded;
};

} // namespace ot

#endif
