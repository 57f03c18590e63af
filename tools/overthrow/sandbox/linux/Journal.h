// Notes how to undo each change to a file, before the change is made.
//
// It never learns whether a call succeeded. But calls on one path are made one
// at a time and undone from the last to the first, so each step finds the files
// as its own call left them, and can see whether there is anything to undo.
#ifndef OT_SANDBOX_LINUX_JOURNAL_H
#define OT_SANDBOX_LINUX_JOURNAL_H

#include "sandbox/linux/Stash.h"

#include "sandbox/linux/WrittenFile.h"

#include <set>

namespace ot {

class Journal {
public:
  static constexpr size_t MaxSteps = 1000000;

  /// One file, whatever its names. Its id changes if it is put back from a
  /// copy.
  struct Identity {
    FileId Id;
    /// Set if it has lost one of several names.
    Descriptor Pin = {};
  };
  using File = std::shared_ptr<Identity>;
  struct Registry : std::map<FileId, File> {
    /// In a private view no one else changes files, and ids are not steady.
    bool TrustsPaths = false;
  };

  /// The journals of a run and of its copies share these two.
  Journal(Stash &Kept, Registry &Known) : Kept(Kept), Known(Known) {}

  /// These fail if the change could not be undone. `IsEmpty` is false for a new
  /// name of an old file.
  void beforeCreate(const std::string &Path, bool IsEmpty = true);
  void beforeWrite(const std::string &Path, bool OnlyAppends);
  void beforeAttributes(const std::string &Path, bool WithTime);
  /// A file that `IsHeld` open by a process that outlasts the undoing must come
  /// back as itself, and not as a copy. These two fail if it cannot.
  void beforeRemove(const std::string &Path, bool IsHeld = false);
  void beforeRename(const std::string &From, const std::string &To,
                    bool Exchanges, bool IsHeld = false);

  /// Whether look() would learn anything that tells the run's changes from
  /// someone else's.
  bool wantsLook() const;
  /// While no call is under way. `IsHeld` says whether the run has a file open.
  void look(const std::function<bool(const struct stat &)> &IsHeld);
  /// For after a copy, which may have left its mark on any file.
  void reopenAll();
  /// Another journal may have put back copies of the files that had these ids.
  void followReplacements(const std::map<std::string, FileId> &Before);

  /// Undoes all that it can, and then fails if anything is left.
  void undo();
  void forget();

private:
  void add(std::function<void()> Step);
  File identify(const std::string &Path);
  bool isAt(const std::string &Path, const File &Which) const;
  void undoWrite(const FileAttributes &Old, const Stash::Entry &Contents,
                 const WrittenFile *Watch);
  void recreate(const std::string &Path, const FileAttributes &Old,
                const File &Which, const Stash::Entry &Contents,
                const std::string &LinkTarget);
  void forgetCreations(const std::string &Path);

  Stash &Kept;
  Registry &Known;
  std::vector<std::function<void()>> Steps;
  /// What this run made needs no backup. A new file is identified when its
  /// path is next used, or at the next look.
  struct Creation {
    bool IsEmpty;
    File Which = {};
  };
  std::map<std::string, std::shared_ptr<Creation>> NewPaths;
  std::set<File> NewFiles;
  /// The files whose length, or all of whose contents, are saved.
  std::set<File> Measured, Copied;
  std::map<File, std::shared_ptr<WrittenFile>> Watched;
};

} // namespace ot

#endif
