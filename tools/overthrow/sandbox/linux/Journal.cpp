#include "sandbox/linux/Journal.h"

#include "sandbox/Effects.h"
#include "support/Error.h"

#include <algorithm>
#include <fcntl.h>

namespace ot {

static void requireUndone(bool Succeeded, const std::string &Path) {
  if (!Succeeded)
    failWithErrno("cannot put back '{}'", Path);
}

void Journal::add(std::function<void()> Step) {
  if (Steps.size() == MaxSteps)
    fail("one run may make at most {} changes", MaxSteps);
  Steps.push_back(std::move(Step));
}

/// False if someone else has put another file there, as editors do to save.
bool Journal::isAt(const std::string &Path, const File &Which) const {
  FileNode Now(Path);
  return Now.Exists && (Now.id() == Which->Id || Known.TrustsPaths);
}

Journal::File Journal::identify(const std::string &Path) {
  FileId Id = FileNode(Path).id();
  File &Which = Known[Id];
  if (!Which)
    Which = std::make_shared<Identity>(Identity{Id});
  if (auto Made = NewPaths.extract(Path)) {
    Made.mapped()->Which = Which;
    if (Made.mapped()->IsEmpty)
      NewFiles.insert(Which);
  }
  return Which;
}

/// An old file may be about to take the path.
void Journal::forgetCreations(const std::string &Path) {
  NewPaths.erase(Path);
  // '0' is the character after '/'.
  NewPaths.erase(NewPaths.lower_bound(Path + "/"),
                 NewPaths.lower_bound(Path + "0"));
}

void Journal::beforeCreate(const std::string &Path, bool IsEmpty) {
  auto Made = std::make_shared<Creation>(Creation{IsEmpty});
  add([this, Path, Made] {
    if (Made->Which && !isAt(Path, Made->Which))
      return;
    // A folder stays if someone else has put something in it.
    requireUndone(remove(Path.c_str()) == 0 || !FileNode(Path).Exists ||
                      errno == ENOTEMPTY || errno == EEXIST,
                  Path);
  });
  forgetCreations(Path);
  NewPaths[Path] = Made;
}

/// Takes what the run appended out from between the old part and what someone
/// else has appended since.
static void cutOut(const std::string &Path, off_t Begin, off_t End) {
  Descriptor File(open(Path.c_str(), O_RDWR | O_CLOEXEC));
  std::optional<std::string> Rest;
  requireUndone(lseek(File.get(), End, SEEK_SET) == End &&
                    (Rest = readUpTo(File.get(), SIZE_MAX)) &&
                    lseek(File.get(), Begin, SEEK_SET) == Begin &&
                    writeAll(File.get(), *Rest) &&
                    ftruncate(File.get(), Begin + Rest->size()) == 0,
                Path);
}

void Journal::undoWrite(const FileAttributes &Old, const Stash::Entry &Contents,
                        const WrittenFile *Watch) {
  const std::string &Path = Old.Path;
  off_t Size = FileNode(Path).Status.st_size, OldSize = Old.Status.st_size;
  if (Watch && Watch->ChangedByOthers) {
    if (hasSameSizeAndTime(Watch->Left, Old.Status))
      return;
    if (Contents)
      fmt::print(stderr,
                 "overthrow: warning: someone else changed {} after a trial "
                 "had, so it stays as it is; its earlier contents are in {}\n",
                 Path, Kept.leave(Contents));
    else if (OldSize && OldSize < Watch->Left.st_size &&
             Watch->Left.st_size < Size)
      cutOut(Path, OldSize, Watch->Left.st_size);
    return;
  }
  if (Contents)
    Kept.copyBack(Contents, Path);
  else if (Size > OldSize)
    requireUndone(truncate(Path.c_str(), OldSize) == 0, Path);
  Old.applyTo(Path, /*WithTime=*/true);
}

void Journal::beforeWrite(const std::string &Path, bool OnlyAppends) {
  constexpr size_t MaxWatched = 256;
  File Which = identify(Path);
  // What someone else has made of it is the state to go back to.
  if (auto Open = Watched.find(Which);
      Open != Watched.end() && Open->second->checkForOthers()) {
    Watched.erase(Open);
    Copied.erase(Which);
    Measured.erase(Which);
  }
  std::shared_ptr<WrittenFile> Watch;
  if (Watched.count(Which))
    (Watch = Watched[Which])->reopen();
  else if (!NewFiles.count(Which) && !Known.TrustsPaths &&
           Watched.size() < MaxWatched)
    Watched[Which] = Watch = std::make_shared<WrittenFile>(Path);
  if (NewFiles.count(Which) || Copied.count(Which) ||
      (OnlyAppends && Measured.count(Which)))
    return;
  FileAttributes Old(Path);
  Stash::Entry Contents =
      OnlyAppends || !Old.Status.st_size ? nullptr : Kept.copy(Path);
  add([this, Which, Contents, Old, Watch] {
    if (!isAt(Old.Path, Which))
      return;
    undoWrite(Old, Contents, Watch.get());
    Which->Id = FileNode(Old.Path).id();
  });
  (OnlyAppends ? Measured : Copied).insert(Which);
}

void Journal::beforeAttributes(const std::string &Path, bool WithTime) {
  if (auto Open = Watched.find(identify(Path));
      WithTime && Open != Watched.end())
    Open->second->reopen();
  add([this, Path, WithTime, Which = identify(Path),
       Old = FileAttributes(Path)] {
    if (isAt(Path, Which))
      Old.applyTo(Path, WithTime);
  });
}

void Journal::recreate(const std::string &Path, const FileAttributes &Old,
                       const File &Which, const Stash::Entry &Contents,
                       const std::string &LinkTarget) {
  mode_t Mode = Old.Status.st_mode;
  if (FileNode Now(Path); Now.Exists) {
    // Either the removal failed, or the file there is someone else's.
    if (Known.count(Now.id()) || Now.id() == Which->Id)
      Known[Which->Id = Now.id()] = Which;
    return;
  }
  if (Which->Pin && linkPinnedFile(Which->Pin.get(), Path))
    return;
  if (Contents)
    Kept.copyBack(Contents, Path);
  else
    requireUndone((S_ISDIR(Mode) ? mkdir(Path.c_str(), 0700)
                   : S_ISLNK(Mode)
                       ? symlink(LinkTarget.c_str(), Path.c_str())
                       : mknod(Path.c_str(), Mode, Old.Status.st_rdev)) == 0,
                  Path);
  Old.applyTo(Path, /*WithTime=*/true);
  if (Which->Pin)
    Known.erase(Which->Id);
  Known[Which->Id = FileNode(Path).id()] = Which;
  if (Which->Pin)
    Which->Pin = pinFile(Path);
}

void Journal::beforeRemove(const std::string &Path, bool IsHeld) {
  File Which = identify(Path);
  FileAttributes Old(Path);
  mode_t Mode = Old.Status.st_mode;
  bool HasOtherNames = !S_ISDIR(Mode) && Old.Status.st_nlink > 1;
  bool IsOld = !NewFiles.count(Which);
  Stash::Entry Same = IsOld && !S_ISDIR(Mode) ? Kept.link(Path) : nullptr;
  if (!Same && IsHeld && !(Same = Kept.linkBeside(Path)))
    fail("it is in use");
  if (Same) {
    add([this, Path, Same] {
      if (!FileNode(Path).Exists)
        Kept.linkBack(Same, Path);
    });
    return;
  }
  if (IsOld && geteuid() != 0 && Old.Status.st_uid != geteuid())
    fail("it is another user's, and a copy would be yours");
  // A new file comes back empty, only so that earlier steps find it.
  add([this, Path, Old, Which,
       Contents = IsOld && S_ISREG(Mode) ? Kept.copy(Path) : nullptr,
       Target = FileState::read(Path, 0, 0).Head] {
    recreate(Path, Old, Which, Contents, Target);
  });
  if (HasOtherNames && !Which->Pin)
    Which->Pin = pinFile(Path);
  // Another file may get its id.
  if (!Which->Pin)
    Known.erase(Which->Id);
}

void Journal::beforeRename(const std::string &From, const std::string &To,
                           bool Exchanges, bool IsHeld) {
  File Which = identify(From);
  if (!Exchanges && FileNode(To).Exists)
    beforeRemove(To, IsHeld);
  add([this, From, To, Exchanges, Which] {
    if (!isAt(To, Which))
      return;
    if (Exchanges)
      requireUndone(exchangeFiles(From, To), From);
    else if (!FileNode(From).Exists)
      requireUndone(rename(To.c_str(), From.c_str()) == 0, From);
  });

  forgetCreations(From);
  forgetCreations(To);
}

bool Journal::wantsLook() const {
  return !Known.TrustsPaths &&
         (!NewPaths.empty() ||
          std::any_of(Watched.begin(), Watched.end(),
                      [](const auto &Each) { return Each.second->isOpen(); }));
}

void Journal::look(const std::function<bool(const struct stat &)> &IsHeld) {
  for (const auto &[Path, Made] : std::map(NewPaths))
    if (FileNode(Path).Exists)
      identify(Path);
  for (const auto &[Which, Watch] : Watched)
    Watch->look(IsHeld);
}

void Journal::reopenAll() {
  for (const auto &[Which, Watch] : Watched)
    Watch->reopen();
}

void Journal::followReplacements(const std::map<std::string, FileId> &Before) {
  // One file may have got the old id of another.
  std::vector<std::pair<FileId, File>> Replaced;
  for (const auto &[Path, Id] : Before)
    if (FileNode Now(Path);
        Now.Exists && Now.id() != Id && !NewPaths.count(Path))
      if (auto Old = Known.extract(Id))
        Replaced.emplace_back(Now.id(), Old.mapped());
  for (const auto &[Id, Which] : Replaced)
    if (Known.try_emplace(Id, Which).second)
      Which->Id = Id;
}

void Journal::undo() {
  // Undoing changes the times that this goes by.
  for (const auto &[Which, Watch] : Watched)
    Watch->checkForOthers();
  std::string Errors;
  for (; !Steps.empty(); Steps.pop_back())
    try {
      Steps.back()();
    } catch (const std::runtime_error &Error) {
      Errors += (Errors.empty() ? "" : "\n") + std::string(Error.what());
    }
  forget();
  if (!Errors.empty())
    fail("{}", Errors);
}

void Journal::forget() {
  Steps.clear();
  NewPaths.clear();
  Watched.clear();
  for (auto *Files : {&NewFiles, &Measured, &Copied})
    Files->clear();
}

} // namespace ot
