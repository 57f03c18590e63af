#include "supervisor/linux/HeldCall.h"

#include "supervisor/linux/WritingCalls.h"
#include "support/Text.h"

#include <algorithm>
#include <climits>
#include <cstring>
#include <fcntl.h>
#include <filesystem>
#include <fmt/core.h>
#include <netdb.h>
#include <sys/uio.h>
#include <sys/un.h>

namespace ot {

namespace {

namespace fs = std::filesystem;

bool isBelow(const std::string &Path, const std::string &Folder) {
  return startsWith(Path + "/", Folder + "/");
}

/// Resolves links, but stops at /proc, where "self" would mean this process.
/// Returns whether `Path` then names something outside it.
bool walk(fs::path &Path, const fs::path &Rest, bool FollowLast, int &Links) {
  for (auto Part = Rest.begin(); Part != Rest.end();) {
    fs::path Name = *Part++;
    if (Name.empty() || Name == ".")
      continue;
    Path = Name == ".." ? Path.parent_path() : Path / Name;
    if (Path == "/proc")
      return false;
    if (!FollowLast && (Part == Rest.end() || Part->empty()))
      break;
    std::error_code NotALink;
    fs::path Target = fs::read_symlink(Path, NotALink);
    if (NotALink)
      continue;
    Path = Path.parent_path();
    --Links;
    if (Links < 0 || !walk(Path, Target, true, Links))
      return false;
  }
  return true;
}

bool isDevice(const std::string &Path) {
  return isBelow(Path, "/dev") && !isBelow(Path, "/dev/shm");
}

bool isLibcSocket(const std::string &Path) {
  for (const char *Folder :
       {"/run/nscd", "/var/run/nscd", "/var/lib/sss", "/run/systemd/userdb",
        "/run/systemd/journal", "/run/systemd/resolve"})
    if (isBelow(Path, Folder))
      return true;
  return false;
}

/// Works out what one held call is about to write.
class CallReader {
public:
  explicit CallReader(const seccomp_notif &Held)
      : Thread(Held.pid), Arguments(Held.data.args) {
    Seen.Known = true;
    for (const WritingCall &Each : WritingCalls)
      if (Each.Number == Held.data.nr)
        note(Each);
  }

  Writes Seen;

private:
  void note(const WritingCall &Call) {
    unsigned At = Call.Argument;
    uint64_t Flags = Arguments[At + 1];
    switch (Call.What) {
    case Effect::OpenHow:
      if (!read(Arguments[At + 1], &Flags, sizeof Flags))
        return;
      [[fallthrough]];
    case Effect::Open:
      return noteOpen(Call, Flags);
    case Effect::TwoNames:
      add(Seen.Paths, pathAt(Call, At + 1 + Call.HasFolder, false));
      [[fallthrough]];
    case Effect::Name:
    case Effect::Contents:
      return add(Seen.Paths, pathAt(Call, At, Call.What == Effect::Contents));
    case Effect::Bind:
    case Effect::Connect:
      return noteAddress(Call.What == Effect::Bind);
    }
  }

  void noteOpen(const WritingCall &Call, uint64_t Flags) {
    auto Has = [&](uint64_t Wanted) { return (Flags & Wanted) == Wanted; };
    if (Has(O_TMPFILE) || Has(O_PATH) ||
        std::none_of(std::begin(WritingFlags), std::end(WritingFlags), Has))
      return;
    std::string Path =
        pathAt(Call, Call.Argument, !Has(O_NOFOLLOW) && !Has(O_CREAT | O_EXCL));
    add(Seen.Paths, Path);
    if (Has(O_APPEND))
      add(Seen.Appended, Path);
  }

  void noteAddress(bool Binds) {
    union {
      sockaddr_storage Room;
      sockaddr Any;
      sockaddr_un Local;
    } Address{};
    size_t Size = static_cast<socklen_t>(Arguments[2]);
    if (Size <= sizeof(sa_family_t) || Size >= sizeof Address ||
        !read(Arguments[1], &Address, Size))
      return;
    if (Address.Any.sa_family == AF_UNIX)
      return noteLocalAddress(
          {Address.Local.sun_path, Size - sizeof(sa_family_t)}, Binds);
    char Host[NI_MAXHOST], Port[NI_MAXSERV];
    if (getnameinfo(&Address.Any, Size, Host, sizeof Host, Port, sizeof Port,
                    NI_NUMERICHOST | NI_NUMERICSERV) != 0)
      return;
    // Port 53 is libc looking up a name.
    if (strcmp(Port, "0") == 0 || (!Binds && strcmp(Port, "53") == 0))
      return;
    add(Seen.Addresses, contains(Host, ":") ? fmt::format("[{}]:{}", Host, Port)
                                            : fmt::format("{}:{}", Host, Port));
  }

  void noteLocalAddress(std::string_view Name, bool Binds) {
    if (Name[0] == '\0') {
      Name = Name.substr(0, Name.find_last_not_of('\0') + 1);
      return add(Seen.Addresses, "@" + printable(Name.substr(!Name.empty())));
    }
    std::string Path =
        resolve(AT_FDCWD, Name.substr(0, Name.find('\0')), !Binds);
    if (!isLibcSocket(Path))
      add(Binds ? Seen.Paths : Seen.Addresses, Path);
  }

  static void add(std::set<std::string> &To, const std::string &Entry) {
    if (!Entry.empty())
      To.insert(Entry);
  }

  bool read(uint64_t From, void *To, size_t Size) {
    iovec Ours{To, Size}, Theirs{reinterpret_cast<void *>(From), Size};
    ssize_t Got = process_vm_readv(Thread, &Ours, 1, &Theirs, 1, 0);
    // After a bad pointer the call fails too, and so writes nothing.
    if (Got < 0 && errno != EFAULT)
      Seen.Known = false;
    return Got == static_cast<ssize_t>(Size);
  }

  std::string pathAt(const WritingCall &Call, unsigned At, bool FollowLast) {
    // Pieces never cross a page's end, as the next page may be unmapped.
    char Piece[256];
    for (std::string Text; Text.size() < PATH_MAX;) {
      uint64_t From = Arguments[At] + Text.size();
      size_t Size = sizeof Piece - From % sizeof Piece;
      if (!read(From, Piece, Size))
        break;
      size_t Length = strnlen(Piece, Size);
      Text.append(Piece, Length);
      if (Length < Size)
        return resolve(Call.HasFolder ? static_cast<int>(Arguments[At - 1])
                                      : AT_FDCWD,
                       Text, FollowLast);
    }
    return {};
  }

  /// Empty for what is no file of the program's.
  std::string resolve(int Folder, fs::path Name, bool FollowLast) const {
    if (Name.empty())
      return {};
    if (std::error_code Ignored; Name.is_relative())
      Name =
          fs::read_symlink(Folder == AT_FDCWD
                               ? fmt::format("/proc/{}/cwd", Thread)
                               : fmt::format("/proc/{}/fd/{}", Thread, Folder),
                           Ignored) /
          Name;
    fs::path Path;
    int Links = 40;
    if (Name.is_relative() || !walk(Path, Name, FollowLast, Links) ||
        isDevice(Path))
      return {};
    return Path;
  }

  pid_t Thread;
  const __u64 *Arguments;
};

} // namespace

Writes writesOf(const seccomp_notif &Held) { return CallReader(Held).Seen; }

} // namespace ot
