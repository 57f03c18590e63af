#include "platform/TraceOutput.h"

#include "platform/windows/Win32.h"

#include <cerrno>

namespace __ot {
namespace {

/// It stays open, since its locks go with it. It is no descriptor of the C
/// library's, and children do not inherit it.
HANDLE File;
/// The threads share the handle, and so its locks.
SRWLOCK ThreadsTurn = SRWLOCK_INIT;

/// Locks on two bytes stand for writing to the file, and for having claimed it.
/// They lie far beyond its end, as they would also keep readers out.
enum LockedByte { Writing, Claimed };
constexpr DWORD FarAway = 1 << 30;

bool lock(LockedByte Which, DWORD Flags) {
  OVERLAPPED At{};
  At.Offset = Which;
  At.OffsetHigh = FarAway;
  return LockFileEx(File, Flags, 0, 1, 0, &At);
}

void unlock(LockedByte Which) { UnlockFile(File, Which, FarAway, 1, 0); }

struct Turn {
  Turn() {
    AcquireSRWLockExclusive(&ThreadsTurn);
    lock(Writing, LOCKFILE_EXCLUSIVE_LOCK);
  }
  Turn(const Turn &) = delete;
  Turn &operator=(const Turn &) = delete;
  ~Turn() {
    unlock(Writing);
    ReleaseSRWLockExclusive(&ThreadsTurn);
  }
};

/// The file ends after the text.
bool writeEnd(std::string_view Text, LARGE_INTEGER At) {
  DWORD Written = 0;
  return SetFilePointerEx(File, At, nullptr, FILE_BEGIN) &&
         WriteFile(File, Text.data(), Text.size(), &Written, nullptr) &&
         Written == Text.size() && SetEndOfFile(File);
}

} // namespace

const char *claimSharedFile(const char *Path, std::string_view Text) {
  File = openFile(Path, GENERIC_READ | GENERIC_WRITE, OPEN_ALWAYS);
  if (File == INVALID_HANDLE_VALUE)
    return "it cannot be opened for writing";
  if (GetFileType(File) != FILE_TYPE_DISK)
    return "it is not a regular file";
  Turn Own;
  if (lock(Claimed, LOCKFILE_EXCLUSIVE_LOCK | LOCKFILE_FAIL_IMMEDIATELY)) {
    unlock(Claimed);
    if (!writeEnd(Text, {}))
      return "it cannot be written";
  }
  lock(Claimed, 0);
  return nullptr;
}

bool extendSharedFile(std::string_view Text, size_t Replaced) {
  Turn Own;
  LARGE_INTEGER At{};
  GetFileSizeEx(File, &At);
  At.QuadPart -= Replaced;
  if (writeEnd(Text, At))
    return true;
  Text.remove_prefix(Text.size() - Replaced);
  writeEnd(Text, At);
  errno = ENOSPC;
  return false;
}

} // namespace __ot
