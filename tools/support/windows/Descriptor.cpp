#include "support/Descriptor.h"

#include "support/Clock.h"
#include "support/Error.h"
#include "support/windows/Win32.h"

#include <algorithm>

namespace ot {

const char *const NullDevice = "NUL";

// Handles are multiples of four, and only their low half matters.
HANDLE handleOf(int Number) {
  return Number >= StandardInput && Number <= StandardError
             ? GetStdHandle(STD_INPUT_HANDLE - Number)
             : LongToHandle(Number);
}

void setErrno() {
  errno =
      std::system_category().default_error_condition(GetLastError()).value();
}

Descriptor adopt(HANDLE Made) {
  if (Made && Made != INVALID_HANDLE_VALUE)
    return Descriptor(HandleToLong(Made));
  setErrno();
  return {};
}

void closeDescriptor(int Number) { CloseHandle(handleOf(Number)); }

Pipe::Pipe() {
  // A writer should not have to wait for the next look at the pipe.
  constexpr DWORD Capacity = 1 << 20;
  HANDLE From = nullptr, To = nullptr;
  CreatePipe(&From, &To, nullptr, Capacity);
  if (!(Reader = adopt(From)) || !(Writer = adopt(To)))
    failWithErrno("cannot make a pipe");
}

Descriptor openFile(const std::string &Path, Access How) {
  return adopt(CreateFileA(
      Path.c_str(), How == Access::Read ? GENERIC_READ : GENERIC_WRITE,
      FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
      How == Access::Create ? CREATE_NEW : OPEN_EXISTING, 0, nullptr));
}

constexpr size_t LargestTransfer = 1 << 30;

ptrdiff_t readSome(int From, void *Bytes, size_t Size) {
  DWORD Got = 0;
  if (ReadFile(handleOf(From), Bytes, std::min(Size, LargestTransfer), &Got,
               nullptr) ||
      GetLastError() == ERROR_BROKEN_PIPE)
    return Got;
  GetLastError() == ERROR_NO_DATA ? void(errno = EAGAIN) : setErrno();
  return -1;
}

ptrdiff_t writeSome(int To, std::string_view Bytes) {
  DWORD Sent = 0;
  if (WriteFile(handleOf(To), Bytes.data(),
                std::min(Bytes.size(), LargestTransfer), &Sent, nullptr))
    return Sent;
  GetLastError() == ERROR_NO_DATA ? void(errno = EPIPE) : setErrno();
  return -1;
}

bool flushToDisk(int File) {
  return FlushFileBuffers(handleOf(File)) || (setErrno(), false);
}

static bool isReadable(int Pipe) {
  DWORD Waiting = 0;
  return Pipe >= 0 && ((!PeekNamedPipe(handleOf(Pipe), nullptr, 0, nullptr,
                                       &Waiting, nullptr) &&
                        !GetMailslotInfo(handleOf(Pipe), nullptr, nullptr,
                                         &Waiting, nullptr)) ||
                       Waiting);
}

// Nothing can wait for an unnamed pipe, so this looks again and again.
std::vector<bool> awaitReadable(const std::vector<int> &Pipes, double Seconds) {
  std::vector<bool> Ready(Pipes.size());
  for (Stopwatch Waiting;; Sleep(2)) {
    std::transform(Pipes.begin(), Pipes.end(), Ready.begin(), isReadable);
    if (std::count(Ready.begin(), Ready.end(), true) ||
        Waiting.seconds() >= Seconds)
      return Ready;
  }
}

void seekTo(int File, uint64_t Offset) {
  LARGE_INTEGER Position;
  Position.QuadPart = Offset;
  SetFilePointerEx(handleOf(File), Position, nullptr, FILE_BEGIN);
}

void makeNonBlocking(int Pipe) {
  DWORD Mode = PIPE_NOWAIT;
  SetNamedPipeHandleState(handleOf(Pipe), &Mode, nullptr, nullptr);
}

bool isTerminal(int Number) {
  DWORD Mode;
  return GetConsoleMode(handleOf(Number), &Mode);
}

uint64_t identityOf(int Number) {
  BY_HANDLE_FILE_INFORMATION Facts{};
  GetFileInformationByHandle(handleOf(Number), &Facts);
  return uint64_t{Facts.nFileIndexHigh} << 32 | Facts.nFileIndexLow;
}

} // namespace ot
