#include "sandbox/Journal.h"

#include "sandbox/Effects.h"
#include "support/Error.h"

namespace ot {

static void require(bool Succeeded, const std::string &Path) {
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
  if (NewPaths.erase(Path))
    NewFiles.insert(Which);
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
  add([Path] {
    // A folder stays if someone else has put something in it.
    require(remove(Path.c_str()) == 0 || !FileNode(Path).Exists ||
                errno == ENOTEMPTY || errno == EEXIST,
            Path);
  });
  forgetCreations(Path);
  if (IsEmpty)
    NewPaths.insert(Path);
}

void Journal::beforeWrite(const std::string &Path, bool OnlyAppends) {
  File Which = identify(Path);
  if (NewFiles.count(Which) || Copied.count(Which) ||
      (OnlyAppends && Measured.count(Which)))
    return;
  FileAttributes Old(Path);
  Stash::Entry Contents =
      OnlyAppends || !Old.Status.st_size ? nullptr : Kept.copy(Path);
  add([this, Path, Which, Contents, Old] {
    if (!isAt(Path, Which))
      return;
    if (Contents)
      Kept.copyBack(Contents, Path);
    else if (FileNode(Path).Status.st_size > Old.Status.st_size)
      require(truncate(Path.c_str(), Old.Status.st_size) == 0, Path);
    Which->Id = FileNode(Path).id();
    Old.applyTo(Path, /*WithTime=*/true);
  });
  (OnlyAppends ? Measured : Copied).insert(Which);
}

void Journal::beforeAttributes(const std::string &Path, bool WithTime) {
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
    require((S_ISDIR(Mode) ? mkdir(Path.c_str(), 0700)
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
      require(exchangeFiles(From, To), From);
    else if (!FileNode(From).Exists)
      require(rename(To.c_str(), From.c_str()) == 0, From);
  });

  forgetCreations(From);
  forgetCreations(To);
}

void Journal::undo() {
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
  for (auto *Files : {&NewFiles, &Measured, &Copied})
    Files->clear();
}

} // namespace ot
