#include "sandbox/linux/CallReader.h"

#include "sandbox/Effects.h"
#include "support/Files.h"
#include "support/Text.h"

#include <climits>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <fmt/format.h>
#include <netdb.h>
#include <sys/ipc.h>
#include <sys/uio.h>
#include <sys/un.h>

namespace fs = std::filesystem;

namespace ot {

const std::vector<CallKind> &heldCallKinds() {
  static const std::vector<CallKind> Kinds = {
#define OT_FILE(Name, Does, As, Argument, Flags)                               \
  {#Name, Effect::Does, Form::As, Argument, Flags},
#define OT_OPENS(Name, As, Argument)                                           \
  {#Name, Effect::Open, Form::As, Argument, (Argument) + 1},
#define OT_REACHES(Name, Does, Argument)                                       \
  {#Name, Effect::Does, Form::Path, Argument, 0},
#include "overthrow/internal/syscalls.def"
      // A copy checks these itself.
      {"creat", Effect::Creat, Form::Path, 0, 0},
      {"openat2", Effect::OpenHow, Form::PathAt, 1, 2},
      {"mmap", Effect::Rewrite, Form::Descriptor, 4, 0},
      {"fcntl", Effect::Rewrite, Form::Descriptor, 0, 0},
      {"flock", Effect::Lock, Form::Descriptor, 0, 0},
      {"madvise", Effect::Advice, Form::Path, 2, 0},
      // A copy may not make these.
      {"msgget", Effect::GetIpc, Form::Path, IpcObject::Queue, 1},
      {"semget", Effect::GetIpc, Form::Path, IpcObject::Semaphores, 2},
      {"shmget", Effect::GetIpc, Form::Path, IpcObject::Segment, 2}};
  return Kinds;
}

namespace {

class CallReader {
public:
  CallReader(const seccomp_notif &Held, const CallKind &Kind)
      : Kind(Kind), Arguments(Held.data.args) {
    Call.Thread = Held.pid;
    Call.ByDescriptor = Kind.FileForm == Form::Descriptor;
  }

  HeldCall take() {
    Call.What = action();
    if (IsUnreadable)
      Call.What = Action::Unknown;
    return std::move(Call);
  }

private:
  Action action() {
    uint64_t Flags = Kind.Flags ? Arguments[Kind.Flags] : 0;
    unsigned At = Kind.Argument;
    switch (Kind.Does) {
    case Effect::OpenHow:
      return read(Flags, &Flags, sizeof Flags) ? open(Flags) : Action::None;
    case Effect::Open:
      return open(Flags);
    case Effect::Creat:
      return open(O_WRONLY | O_CREAT | O_TRUNC);
    case Effect::Truncate:
      Call.Flags = O_TRUNC;
      [[fallthrough]];
    case Effect::Rewrite:
      Call.Path = fileAt(At);
      return Kind.FileForm != Form::Descriptor || isWritable(Arguments[At])
                 ? Action::Write
                 : Action::None;
    case Effect::Create:
    case Effect::Remove:
      Call.Path = fileAt(At);
      return Kind.Does == Effect::Create ? Action::Create : Action::Remove;
    case Effect::Link:
    case Effect::Rename:
      Call.Source = fileAt(At);
      Call.Path = fileAt(At + (Kind.FileForm == Form::LinkAt ? 2 : 1));
      return Kind.Does == Effect::Link ? Action::Link
             : Flags & RENAME_EXCHANGE ? Action::Exchange
                                       : Action::Rename;
    case Effect::Attributes:
    case Effect::Times:
      Call.Path = fileAt(At, !(Flags & AT_SYMLINK_NOFOLLOW));
      return Kind.Does == Effect::Times ? Action::SetTimes
                                        : Action::SetAttributes;
    case Effect::Lock:
      // The standard input is opened outside any view.
      Call.Path = Arguments[At] ? target(own("fd", Arguments[At])).string()
                                : "the standard input";
      return Call.Path.empty() ? Action::None : Action::TryLock;
    case Effect::Bind:
    case Effect::Connect:
      addAddress(Arguments[At], Arguments[At + 1]);
      return Kind.Does == Effect::Bind ? Action::Listen : Action::Connect;
    case Effect::Message:
    case Effect::Messages:
      addMessages(Kind.Does == Effect::Message ? 1 : Arguments[At + 1]);
      return Action::Connect;
    case Effect::Signal:
    case Effect::SignalByHandle:
      Call.Signal = Arguments[At];
      Call.Target =
          Kind.Does == Effect::Signal
              ? Arguments[0]
              : labelledNumber(
                    readFile(own("fdinfo", Arguments[0])).value_or(""), "Pid:")
                    .value_or(0);
      return Action::Signal;
    case Effect::Advice:
      return Action::ExcludeFromForks;
    case Effect::GetIpc:
      Call.Ipc = {static_cast<decltype(IpcObject::Kind)>(At),
                  static_cast<int>(Arguments[0]), Arguments[1],
                  static_cast<int>(Flags)};
      return !Call.Ipc.Key || (Flags & IPC_CREAT) ? Action::CreateIpc
                                                  : Action::None;
    }
    return Action::None;
  }

  Action open(int Flags) {
    auto Has = [&](int Wanted) { return (Flags & Wanted) == Wanted; };
    if (Has(O_PATH))
      return Action::None;
    if (Has(O_TMPFILE))
      return Action::CreateUnnamed;
    Call.Flags = Flags;
    Call.Path =
        fileAt(Kind.Argument, !Has(O_NOFOLLOW) && !Has(O_CREAT | O_EXCL));
    if (!(Flags & (O_WRONLY | O_RDWR | O_CREAT | O_TRUNC)))
      return Action::Read;
    Call.OpensUnnamedFile = IsUnnamed;
    return Action::Write;
  }

  void addMessages(unsigned Count) {
    for (unsigned Index = 0; Index < std::min(Count, 1024U); ++Index)
      if (msghdr Header;
          read(Arguments[Kind.Argument] + Index * sizeof(mmsghdr), &Header,
               sizeof Header))
        addAddress(reinterpret_cast<uint64_t>(Header.msg_name),
                   Header.msg_namelen);
  }

  void addAddress(uint64_t From, socklen_t Size) {
    union {
      char Room[sizeof(sockaddr_storage) + 1];
      sockaddr Any;
      sockaddr_un Local;
    } Address{};
    if (!From || Size <= sizeof(sa_family_t) || Size >= sizeof Address.Room ||
        !read(From, &Address, Size))
      return;
    char Host[NI_MAXHOST], Port[NI_MAXSERV];
    std::string_view Name(Address.Local.sun_path, Size - sizeof(sa_family_t));
    if (Address.Any.sa_family != AF_UNIX) {
      if (getnameinfo(&Address.Any, Size, Host, sizeof Host, Port, sizeof Port,
                      NI_NUMERICHOST | NI_NUMERICSERV) == 0 &&
          strcmp(Port, "0") != 0)
        Call.Addresses.push_back(contains(Host, ":")
                                     ? fmt::format("[{}]:{}", Host, Port)
                                     : fmt::format("{}:{}", Host, Port));
    } else if (Name[0] == '\0') {
      Call.Addresses.push_back(
          "@" + printable(Name.substr(1, Name.find_last_not_of('\0'))));
    } else if (Kind.Does == Effect::Bind) {
      Call.Path = onDisk(resolve(AT_FDCWD, Address.Local.sun_path, false));
    } else if (std::string Path =
                   resolve(AT_FDCWD, Address.Local.sun_path, true);
               !Path.empty()) {
      Call.Addresses.push_back(Path);
    }
  }

  bool read(uint64_t From, void *To, size_t Size) {
    iovec Ours{To, Size}, Theirs{reinterpret_cast<void *>(From), Size};
    ssize_t Length = process_vm_readv(Call.Thread, &Ours, 1, &Theirs, 1, 0);
    // After a bad pointer the call fails too, and so does nothing.
    IsUnreadable |= Length < 0 && errno != EFAULT && errno != ESRCH;
    return Length == static_cast<ssize_t>(Size);
  }

  std::string own(const char *Folder, int Number) const {
    return fmt::format("/proc/{}/{}/{}", Call.Thread, Folder, Number);
  }

  bool isWritable(int Number) const {
    struct stat Link;
    return lstat(own("fd", Number).c_str(), &Link) == 0 &&
           (Link.st_mode & S_IWUSR);
  }

  std::optional<std::string> stringAt(uint64_t Start) {
    // Pieces never cross a page's end, as the next page may be unmapped.
    char Piece[256];
    for (std::string Text; Text.size() < PATH_MAX;) {
      uint64_t From = Start + Text.size();
      size_t Size = sizeof Piece - From % sizeof Piece;
      if (!read(From, Piece, Size))
        break;
      size_t Length = strnlen(Piece, Size);
      Text.append(Piece, Length);
      if (Length < Size)
        return Text;
    }
    return std::nullopt;
  }

  std::string fileAt(unsigned At, bool MayFollow = true) {
    Form As = Kind.FileForm;
    if (As == Form::Descriptor)
      return onDisk(resolve(Arguments[At], "", true));
    bool HasFolder = As == Form::PathAt || As == Form::LinkAt;
    // With no path, some calls take the descriptor before it.
    std::optional<std::string> Name =
        Arguments[At] ? stringAt(Arguments[At]) : "";
    bool MayBeEmpty = HasFolder && (Kind.Does == Effect::Attributes ||
                                    Kind.Does == Effect::Times);
    if (!Name || (Name->empty() && !MayBeEmpty))
      return {};
    return onDisk(
        resolve(HasFolder ? static_cast<int>(Arguments[At - 1]) : AT_FDCWD,
                *Name, MayFollow && (As == Form::Path || As == Form::PathAt)));
  }

  /// Empty for a device or one of the kernel's files.
  std::string onDisk(const std::string &Path) {
    IsUnnamed |= isWithin(Path, "/proc") || isWithin(Path, "/sys");
    bool IsDevice = isWithin(Path, "/dev") && !isWithin(Path, "/dev/shm");
    return IsDevice || isWithin(Path, "/proc") || isWithin(Path, "/sys") ? ""
                                                                         : Path;
  }

  /// As the caller would find it. Empty for what has no name.
  std::string resolve(int Folder, const fs::path &Name, bool FollowsLast) {
    std::error_code Gone;
    Root = fs::read_symlink(fmt::format("/proc/{}/root", Call.Thread), Gone);
    fs::path Path = Root;
    if (Name.is_relative())
      Path =
          target(Folder == AT_FDCWD ? fmt::format("/proc/{}/cwd", Call.Thread)
                                    : own("fd", Folder));
    LinksLeft = 40;
    return Path.is_absolute() && walk(Path, Name.relative_path(), FollowsLast)
               ? Path
               : "";
  }

  /// Where one of the kernel's links leads; empty unless that has a name.
  fs::path target(const fs::path &Link) {
    std::error_code NotALink;
    fs::path Target = fs::read_symlink(Link, NotALink);
    struct stat Open, Named;
    bool HasName = Target.is_absolute() && stat(Link.c_str(), &Open) == 0 &&
                   lstat(Target.c_str(), &Named) == 0 &&
                   Open.st_ino == Named.st_ino;
    IsUnnamed |= !HasName;
    return HasName ? Target : "";
  }

  bool walk(fs::path &Path, const fs::path &Rest, bool FollowsLast) {
    for (auto Part = Rest.begin(); Part != Rest.end();) {
      fs::path Name = *Part++;
      if (Name.empty() || Name == "." || (Name == ".." && Path == Root))
        continue;
      if (Path == "/proc" && (Name == "self" || Name == "thread-self"))
        Name = std::to_string(Call.Thread);
      Path = Name == ".." ? Path.parent_path() : Path / Name;
      std::error_code NotALink;
      fs::path Target = fs::read_symlink(Path, NotALink);
      if (NotALink || (!FollowsLast && (Part == Rest.end() || Part->empty())))
        continue;
      if (isWithin(Path.native(), "/proc")) {
        if ((Path = target(Path)).empty())
          return false;
        continue;
      }
      Path = Target.is_absolute() ? Root : Path.parent_path();
      if (!LinksLeft-- || !walk(Path, Target.relative_path(), true))
        return false;
    }
    return true;
  }

  const CallKind &Kind;
  const __u64 *Arguments;
  HeldCall Call;
  fs::path Root;
  unsigned LinksLeft = 0;
  bool IsUnreadable = false, IsUnnamed = false;
};

} // namespace

HeldCall readCall(const seccomp_notif &Held) {
  if (Held.data.arch == seccomp_arch_native())
    for (const CallKind &Each : heldCallKinds())
      if (Each.Number == Held.data.nr)
        return CallReader(Held, Each).take();
  HeldCall Foreign;
  Foreign.Thread = Held.pid;
  Foreign.What = Action::Unknown;
  return Foreign;
}

} // namespace ot
