#include "sandbox/Workspace.h"

#include "support/Descriptor.h"
#include "support/Error.h"
#include "support/FileStatus.h"
#include "support/Text.h"

#include <algorithm>
#include <climits>
#include <fcntl.h>
#include <filesystem>
#include <map>
#include <optional>
#include <sys/stat.h>
#include <vector>

namespace fs = std::filesystem;

namespace ot {
namespace {

/// The time of birth tells apart files that get the same inode in turn.
using Identity = std::tuple<uint64_t, uint64_t, Moment>;

/// What a path names now, reached without following any symbolic link.
struct Entry {
  explicit Entry(const fs::path &Path) : Path(Path), Name(Path.filename()) {
    Folder = enterFolder(AT_FDCWD, "/");
    for (const fs::path &Part : Path.parent_path().relative_path())
      if (Folder)
        Folder = enterFolder(Folder.get(), Part.c_str());
    if (!Folder || !readStatus(Folder.get(), Name.c_str(), Status))
      Error = errno;
  }

  mode_t type() const { return Status.Mode & S_IFMT; }
  mode_t permissions() const { return Status.Mode & ~S_IFMT; }
  bool hasOtherNames() const { return type() != S_IFDIR && Status.Links > 1; }
  Identity identity() const {
    return {Status.Device, Status.Inode, Status.Birth};
  }

  Descriptor openAs(int Flags) const {
    return Descriptor(openat(Folder.get(), Name.c_str(),
                             Flags | O_NOFOLLOW | O_NONBLOCK | O_CLOEXEC,
                             0600));
  }
  /// A file's contents or a link's target.
  std::optional<std::string> bytes() const {
    std::string Bytes(Status.Size, '\0');
    if (type() == S_IFLNK
            ? readlinkat(Folder.get(), Name.c_str(), Bytes.data(),
                         Bytes.size()) < 0
            : !readAll(openAs(O_RDONLY).get(), Bytes.data(), Bytes.size()))
      return std::nullopt;
    return Bytes;
  }
  bool holds(const std::string &Bytes) const {
    return !Error && Status.Size == Bytes.size() && bytes() == Bytes;
  }
  bool setPermissions(mode_t Wanted) const {
    return permissions() == Wanted ||
           fchmodat(Folder.get(), Name.c_str(), Wanted, AT_SYMLINK_NOFOLLOW) ==
               0;
  }
  void require(bool Succeeded) const {
    if (!Succeeded)
      failWithErrno("cannot restore '{}' after a trial", Path.string());
  }

  fs::path Path;
  std::string Name;
  Descriptor Folder;
  FileStatus Status;
  int Error = 0;
};

/// The working folder and the temporary folder, each ending in a slash.
std::vector<std::string> restorableFolders() {
  std::vector<std::string> Folders;
  std::error_code Error;
  for (const fs::path &Each : {fs::path("."), fs::temp_directory_path(Error)})
    if (fs::path Real = fs::canonical(Each, Error); !Error)
      Folders.push_back(Real / "");
  return Folders;
}

} // namespace

class Workspace::Snapshot {
public:
  void save(const std::string &Path, bool Appended) {
    Entry Now(Path);
    if (Now.Error == ENOENT)
      Paths[Path] = {};
    if (Now.Error)
      return;
    Saved &Old =
        Paths[Path] = {Now.type(), Now.permissions(), Now.identity(), {}};
    Homes[Old.Which] = Path;
    if (Old.Type == S_IFLNK ||
        (Old.Type == S_IFREG && !Appended && Now.Status.Size <= BytesLeft))
      Old.Bytes = Now.bytes();
    if (Old.Type == S_IFREG && Old.Bytes)
      BytesLeft -= Old.Bytes->size();
  }

  void restore() const {
    for (const auto &[Path, Old] : Paths)
      if (Entry Now(Path); Now.identity() != Old.Which)
        moveHome(Now);
    for (const auto &[Path, Old] : Paths)
      if (Old.Type == S_IFDIR || Old.Bytes)
        putBack(Path, Old);
    for (const auto &[Path, Old] : Paths)
      if (!Old.Type)
        remove(Entry(Path));
    // Last, as a folder's mode may forbid the rest.
    for (auto Each = Paths.rbegin(); Each != Paths.rend(); ++Each)
      if (Each->second.Type == S_IFDIR) {
        Entry Now(Each->first);
        Now.require(Now.setPermissions(Each->second.Permissions));
      }
  }

private:
  struct Saved {
    /// Zero if nothing was there.
    mode_t Type = 0;
    mode_t Permissions = 0;
    Identity Which;
    std::optional<std::string> Bytes;
  };

  bool existed(const Entry &Now) const {
    return !Now.Error &&
           (Now.Status.Birth < Taken || Homes.count(Now.identity()));
  }

  bool isOnlyCopy(const Entry &Now) const {
    auto Home = Homes.find(Now.identity());
    return existed(Now) && !Now.hasOtherNames() &&
           (Home == Homes.end() || !Paths.at(Home->second).Bytes);
  }

  /// Undoes a rename, which alone brings back what was not copied.
  void moveHome(const Entry &Now) const {
    auto Home = Homes.find(Now.identity());
    if (Now.Error || Home == Homes.end())
      return;
    Entry There(Home->second);
    if (!There.Folder || existed(There) ||
        startsWith(Now.Path.string(), Home->second + "/"))
      return;
    remove(There);
    There.require(renameat(Now.Folder.get(), Now.Name.c_str(),
                           There.Folder.get(), There.Name.c_str()) == 0);
  }

  void remove(const Entry &Now) const {
    if (Now.Error == ENOENT || Now.Error == ENOTDIR)
      return;
    errno = Now.Error;
    Now.require(!Now.Error);
    if (isOnlyCopy(Now))
      fail("cannot restore '{}': a trial moved something older there; move it "
           "back",
           Now.Path.string());
    bool IsFolder = Now.type() == S_IFDIR;
    if (IsFolder) {
      Now.setPermissions(Now.permissions() | S_IRWXU);
      std::error_code LeftToUnlink;
      for (const auto &Child : fs::directory_iterator(Now.Path, LeftToUnlink))
        remove(Entry(Child.path()));
    }
    Now.require(unlinkat(Now.Folder.get(), Now.Name.c_str(),
                         IsFolder ? AT_REMOVEDIR : 0) == 0);
  }

  void putBack(const std::string &Path, const Saved &Old) const {
    Entry Now(Path);
    if (!Now.Folder)
      fail("cannot restore '{}': a trial removed or replaced its folder", Path);
    bool IsRight =
        Now.type() == Old.Type && (!Old.Bytes || Now.holds(*Old.Bytes));
    // Changing another file's hard link would change that file.
    bool IsForeign =
        Now.identity() != Old.Which && (Now.hasOtherNames() || isOnlyCopy(Now));
    if (IsRight &&
        (Old.Type != S_IFREG || Now.permissions() == Old.Permissions))
      return;
    if (Now.type() != S_IFREG || Old.Type != S_IFREG || IsForeign) {
      remove(Now);
      Now = Entry(Path);
      IsRight = false;
    }
    if (Old.Type == S_IFDIR)
      return Now.require(mkdirat(Now.Folder.get(), Now.Name.c_str(), 0700) ==
                         0);
    if (Old.Type == S_IFLNK)
      return Now.require(symlinkat(Old.Bytes->c_str(), Now.Folder.get(),
                                   Now.Name.c_str()) == 0);
    if (!IsRight) {
      Now.setPermissions(Now.permissions() | S_IWUSR);
      Descriptor File = Now.openAs(O_WRONLY | O_CREAT | O_TRUNC);
      Now.require(File && writeAll(File.get(), *Old.Bytes));
    }
    Now.require(Entry(Path).setPermissions(Old.Permissions));
  }

  /// In this order, a folder comes before what it holds.
  std::map<std::string, Saved> Paths;
  std::map<Identity, std::string> Homes;
  Moment Taken = fileClock();
  size_t BytesLeft = size_t{64} << 20;
};

Workspace::Workspace(const Writes &First, const Writes &Second)
    : Before(std::make_unique<Snapshot>()) {
  std::vector<std::string> Folders = restorableFolders();
  for (const std::string &Path : First.Paths) {
    auto IsAbove = [&](const std::string &Folder) {
      return startsWith(Folder, Path + "/");
    };
    auto IsBelow = [&](const std::string &Folder) {
      return startsWith(Path, Folder);
    };
    // `mkdir -p` tries to make every folder on its way.
    if (!Second.Paths.count(Path) ||
        std::any_of(Folders.begin(), Folders.end(), IsAbove))
      continue;
    if (Shared.empty())
      Shared = Path;
    if (std::any_of(Folders.begin(), Folders.end(), IsBelow))
      Before->save(Path,
                   First.Appended.count(Path) || Second.Appended.count(Path));
  }
  for (const std::string &Address : First.Addresses)
    if (Shared.empty() && Second.Addresses.count(Address))
      Shared = Address;
}

Workspace::Workspace(Workspace &&) noexcept = default;
Workspace &Workspace::operator=(Workspace &&) noexcept = default;
Workspace::~Workspace() = default;

void Workspace::restore() { Before->restore(); }

} // namespace ot
