#include "sandbox/linux/Monitor.h"

#include "records/Log.h"
#include "sandbox/VaryingNames.h"
#include "support/Error.h"
#include "support/Files.h"
#include "support/ProcessTree.h"
#include "support/Text.h"
#include "support/posix/Calls.h"

#include <csignal>
#include <fcntl.h>

namespace ot {

namespace {
struct NeedsOwnRun : std::runtime_error {
  using std::runtime_error::runtime_error;
};
} // namespace

/// A call that is bound to fail needs no backup, which might not be possible.
static bool mayWrite(const std::string &Path) {
  return access(Path.c_str(), W_OK) == 0;
}

Monitor::Monitor(SandboxConfig Config, pid_t Root, Descriptor MemoryFolder)
    : Config(std::move(Config)), Root(Root), Kept(std::move(MemoryFolder)) {
  Known.TrustsPaths = !this->Config.ViewFolders.empty();
}

Monitor::Level &Monitor::level() {
  Level &Current = isInCopy() ? Copy : Run;
  Current.IsUsed = true;
  return Current;
}

CallTime Monitor::nowWithStack(pid_t Thread) {
  constexpr uint64_t MaxStacks = 10000;
  CallTime Time = now();
  if (level().Stacks++ + isInCopy() * Run.Stacks >= MaxStacks ||
      !handlesProbes(Thread))
    return Time;
  // An emulator, or a program that the process has become, might die of it.
  std::string Program = executableOf(Thread);
  if (!Instrumented.count(Program))
    for (const ProcessLog &Each :
         parseRecords({Config.Channel->Records,
                       std::min<uint64_t>(Time.Position,
                                          sizeof Config.Channel->Records)})
             .Processes)
      Instrumented.insert(Each.Executable);
  if (Instrumented.count(Program))
    requestStack(Thread, Time.Step);
  return Time;
}

/// Runs side by side may change only what none of the others can see.
void Monitor::requireOwn(const std::string &Path) const {
  if (!Config.HasNeighbours)
    return;
  FileNode Node(Path);
  for (const std::string &Folder : Config.ViewFolders)
    if (isWithin(Path, Folder)) {
      // A view would part such a file from its other names, or from its owner,
      // and what it shows of a pipe or socket leads nowhere.
      if (!Node.Exists || S_ISDIR(Node.Status.st_mode) ||
          Run.Seen.Files.count(Path) || Copy.Seen.Files.count(Path) ||
          (Node.Status.st_nlink == 1 && Node.Status.st_uid == geteuid() &&
           static_cast<uint64_t>(Node.Status.st_size) <= Config.MaxViewBytes &&
           (S_ISREG(Node.Status.st_mode) || S_ISLNK(Node.Status.st_mode))))
        return;
      throw NeedsOwnRun(Path);
    }
  if (!matchingGlob(Config.PrivateNames, Path) ||
      (Node.Exists && !Run.Seen.Files.count(Path) &&
       !Copy.Seen.Files.count(Path)))
    throw NeedsOwnRun(Path);
}

/// For what a copy is about to remove.
bool Monitor::isHeldByOriginal(const FileNode &Node) {
  if (!isInCopy() || !Node.Exists)
    return false;
  // The stash may have given such a file a name in this folder.
  if (S_ISDIR(Node.Status.st_mode) && level().RemovedHeldFile)
    throw NeedsOwnRun("");
  std::vector<pid_t> Originals = childrenOf(Root);
  bool IsHeld =
      std::any_of(Originals.begin(), Originals.end(),
                  [&](pid_t Each) { return holdsOpen(Each, Node.Status); });
  level().RemovedHeldFile |= IsHeld;
  return IsHeld;
}

FileChange &Monitor::touch(const std::string &Path, bool ReadsContents) {
  requireOwn(Path);
  auto [Entry, IsFirst] = level().Seen.Files.try_emplace(Path);
  FileChange &Change = Entry->second;
  const auto &OfRun = Run.Seen.Files;
  if (IsFirst && isInCopy() && OfRun.count(Path)) {
    Change = OfRun.at(Path);
  } else if (IsFirst) {
    Change.First = now();
    Change.Before = FileState::read(Path, UINT64_MAX);
    Change.OnlyAppended = true;
  }
  if (ReadsContents && std::exchange(Change.OnlyAppended, false) &&
      Change.Before.Size)
    Change.Before = FileState::read(Path, 0, Change.Before.Size);
  return Change;
}

void Monitor::noteDamage(const std::string &Path, pid_t Thread) {
  FileChange &Change = touch(Path);
  if (Change.Before.exists() && !Change.Damage.Step)
    Change.Damage = nowWithStack(Thread);
  else if (const protocol::RunConfig &Now = Config.Channel->Config;
           Change.Creation.Step && !Change.Disposal.Step && !isTrial() &&
           Now.Tests != protocol::TestMode::None)
    Change.Disposal = nowWithStack(Thread);
}

void Monitor::onCreate(const HeldCall &Call) {
  if (FileNode(Call.Path).Exists || !mayWrite(folderOf(Call.Path)))
    return;
  if (Call.What == Action::Link && !Call.Source.empty())
    requireOwn(Call.Source);
  touch(Call.Path, !(Call.Flags & O_APPEND)).Creation =
      nowWithStack(Call.Thread);
  level().Undo.beforeCreate(Call.Path, Call.What != Action::Link);
}

void Monitor::onWrite(const HeldCall &Call) {
  FileNode Node(Call.Path);
  if (!Node.Exists && (Call.Flags & O_CREAT))
    return onCreate(Call);
  if (S_ISFIFO(Node.Status.st_mode) && !Config.ViewFolders.empty())
    requireOwn(Call.Path);
  if (!S_ISREG(Node.Status.st_mode) ||
      (Call.Flags & O_CREAT && Call.Flags & O_EXCL) ||
      !(Call.ByDescriptor || mayWrite(Call.Path)))
    return;
  bool OnlyAppends = (Call.Flags & (O_APPEND | O_TRUNC)) == O_APPEND;
  touch(Call.Path, !OnlyAppends).WasRewritten |= (Call.Flags & O_TRUNC) != 0;
  if (Call.Flags & O_TRUNC)
    noteDamage(Call.Path, Call.Thread);
  else if ((Call.Flags & O_ACCMODE) == O_RDWR)
    level().Seen.Reads.try_emplace(Call.Path, Steps);
  level().Undo.beforeWrite(Call.Path, OnlyAppends);
}

void Monitor::onRename(const HeldCall &Call) {
  const std::string &From = Call.Source, &To = Call.Path;
  FileNode Source(From), Target(To);
  bool Exchanges = Call.What == Action::Exchange;
  if (!Source.Exists ||
      (Target.Exists ? Source.id() == Target.id() : Exchanges) ||
      !mayWrite(folderOf(From)) || !mayWrite(folderOf(To)))
    return;
  // A view is a mount of its own, and cannot move the folders that it shows.
  for (const std::string &Folder : Config.ViewFolders)
    if (isWithin(From, Folder) != isWithin(To, Folder) ||
        (isWithin(From, Folder) && Exchanges) ||
        (isWithin(From, Folder) && S_ISDIR(Source.Status.st_mode) &&
         touch(From).Before.exists()))
      throw NeedsOwnRun(From);
  noteDamage(From, Call.Thread);
  noteDamage(To, Call.Thread);
  if (!Target.Exists)
    touch(To).Creation = nowWithStack(Call.Thread);
  if (S_ISDIR(Source.Status.st_mode)) {
    std::vector<std::string> Moved;
    for (const Level *Each : {&Run, &Copy})
      for (const auto &[Path, Change] : Each->Seen.Files)
        if (Path != From && isWithin(Path, From))
          Moved.push_back(To + Path.substr(From.size()));
    for (const std::string &Path : Moved)
      touch(Path);
  }
  level().Undo.beforeRename(From, To, Exchanges, isHeldByOriginal(Target));
}

/// The journal must see a path as the calls before have left it.
void Monitor::awaitRivals(const HeldCall &Call) {
  constexpr size_t MaxUnderWay = 64;
  auto Concerns = [&](const std::string &Other) {
    return isWithin(Call.Path, Other) || isWithin(Other, Call.Path) ||
           isWithin(Call.Source, Other) || isWithin(Other, Call.Source);
  };
  UnderWay.erase(Call.Thread);
  bool IsFull = UnderWay.size() > MaxUnderWay;
  for (auto Each = UnderWay.begin(); Each != UnderWay.end();)
    if (IsFull || Concerns(Each->second.Path) ||
        Concerns(Each->second.Source)) {
      awaitEndOfCall(Each->first);
      Each = UnderWay.erase(Each);
    } else {
      ++Each;
    }
  UnderWay[Call.Thread] = Call;
}

void Monitor::look() {
  for (const auto &[Thread, Call] : std::exchange(UnderWay, {}))
    awaitEndOfCall(Thread);
  std::vector<pid_t> Family = descendantsOf(Root);
  (isInCopy() ? Copy : Run).Undo.look([&](const struct stat &File) {
    return std::any_of(Family.begin(), Family.end(),
                       [&](pid_t Each) { return holdsOpen(Each, File); });
  });
}

void Monitor::pause() {
  if (wantsLook())
    look();
  AtPause.emplace();
  for (const auto &[Path, Change] : Run.Seen.Files)
    if (FileNode Node(Path); Node.Exists)
      AtPause->emplace(Path, Node.id());
}

void Monitor::resume() {
  Run.Undo.followReplacements(std::exchange(AtPause, std::nullopt)
                                  .value_or(std::map<std::string, FileId>()));
}

void Monitor::onFileCall(const HeldCall &Call) {
  if (Call.What != Action::Read)
    awaitRivals(Call);
  const std::string &Path = Call.Path;
  switch (Call.What) {
  case Action::Read:
    if (S_ISREG(FileNode(Path).Status.st_mode))
      level().Seen.Reads.try_emplace(Path, now().Step);
    return;
  case Action::Write:
    return onWrite(Call);
  case Action::Rename:
  case Action::Exchange:
    return onRename(Call);
  case Action::Remove:
    if (FileNode Node(Path); Node.Exists && mayWrite(folderOf(Path))) {
      noteDamage(Path, Call.Thread);
      level().Undo.beforeRemove(Path, isHeldByOriginal(Node));
    }
    return;
  case Action::SetAttributes:
  case Action::SetTimes:
    if (FileNode(Path).Exists) {
      touch(Path, /*ReadsContents=*/false);
      level().Undo.beforeAttributes(Path, Call.What == Action::SetTimes);
    }
    return;
  default:
    return onCreate(Call);
  }
}

CallAnswer Monitor::decide(const HeldCall &Call) try {
  if (Call.Thread == Root || isEmulatorsOwn(Call))
    return std::nullopt;
  if (Call.What == Action::Unknown)
    fail("its system calls cannot be read");
  if (Call.What == Action::Signal)
    return onSignal(Call);
  if (Call.What == Action::TryLock) {
    requireOwn(Call.Path);
    level().Seen.Locks.insert(Call.Path);
    return std::nullopt;
  }
  if (Call.What == Action::CreateIpc) {
    if (Config.HasNeighbours && Call.Ipc.Key)
      throw NeedsOwnRun("");
    level().Seen.UsesIpcKey |= Call.Ipc.Key != 0;
    IpcObject Made = Call.Ipc;
    if (!createIpcObject(Call.Thread, Made))
      return std::nullopt;
    return -level().IpcObjects.emplace_back(Made).Id;
  }
  if (Call.What == Action::ExcludeFromForks)
    level().Seen.HasUnforkableMemory = true;
  if (Call.What == Action::CreateUnnamed || Call.OpensUnnamedFile)
    level().Seen.WritesUnnamedFile = true;
  if (Call.OpensUnnamedFile &&
      (isInCopy() || Config.Channel->Forking.TakesSnapshots))
    throw NeedsOwnRun("");
  for (const std::string &Address : Call.Addresses)
    if (Call.What == Action::Connect) {
      if (CallAnswer Answer = onConnect(Address))
        return Answer;
    } else if (Config.HasNeighbours && !Config.MayListen) {
      throw NeedsOwnRun(portOf(Address));
    } else {
      level().Seen.Listeners.insert(portOf(Address));
    }
  if (Call.What != Action::Read &&
      (isWithin(Call.Path, Kept.path()) || isWithin(Call.Source, Kept.path())))
    return EACCES;
  if (!Call.Path.empty() && !isWithin(Call.Path, Config.ExemptFolder))
    onFileCall(Call);
  return std::nullopt;
} catch (const std::runtime_error &Error) {
  if (Effects &Seen = level().Seen; Seen.Refused == Refusal::None) {
    bool Conflicts = dynamic_cast<const NeedsOwnRun *>(&Error);
    Seen.Refused = Conflicts ? Refusal::NeedsOwnRun : Refusal::CannotUndo;
    Seen.RefusalDetail =
        Conflicts ? Error.what()
                  : fmt::format("{}: {}",
                                Call.Path.empty()
                                    ? "track of " + executableOf(Call.Thread)
                                    : displayPath(Call.Path),
                                Error.what());
  }
  kill(processOf(Call.Thread), SIGKILL);
  return EPERM;
}

Effects Monitor::collect() const {
  Effects All = Run.Seen;
  const Effects &OfCopy = Copy.Seen;
  for (const auto &[Path, Change] : OfCopy.Files)
    All.Files[Path] = Change;
  All.Reads.insert(OfCopy.Reads.begin(), OfCopy.Reads.end());
  if (OfCopy.Refused != Refusal::None)
    All.Refused = OfCopy.Refused;
  for (auto &[Path, Change] : All.Files)
    Change.After = FileState::read(Path, Change.Before.Start);
  // A client may try its server's port before the server has taken it.
  for (const std::string &Address : Run.Seen.Servers)
    if (All.Listeners.count(portOf(Address)))
      All.Servers.erase(Address);
  return All;
}

void Monitor::finish(bool OnlyCopy, bool KeepsChanges) {
  std::exception_ptr Trouble;
  if (Copy.IsUsed)
    Run.Undo.reopenAll();
  UnderWay.clear();
  for (Level *Part : OnlyCopy ? std::vector{&Copy} : std::vector{&Copy, &Run}) {
    Level &Each = *Part;
    Each.Seen = {};
    Each.IsUsed = Each.RemovedHeldFile = false;
    Each.Stacks = 0;
    for (const IpcObject &Made : std::exchange(Each.IpcObjects, {}))
      if (!KeepsChanges)
        removeIpcObject(Made);
    try {
      KeepsChanges ? Each.Undo.forget() : Each.Undo.undo();
    } catch (const std::runtime_error &) {
      Trouble = std::current_exception();
    }
  }
  if (!OnlyCopy) {
    Known.clear();
    OwnPorts.clear();
    Steps = 0;
  }
  if (Trouble)
    std::rethrow_exception(Trouble);
}

} // namespace ot
