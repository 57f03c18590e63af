// Files, by their paths and by the C library's descriptors.
#include "platform/Copying.h"
#include "platform/Handles.h"
#include "platform/Memory.h"
#include "platform/TraceOutput.h"
#include "platform/windows/Win32.h"
#include "support/Errno.h"

#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <io.h>
#include <sys/stat.h>

namespace __ot {

HANDLE openFile(const char *Path, DWORD Access, DWORD Creation) {
  wchar_t Wide[2048] = LR"(\\?\unix)";
  size_t Start = Path[0] == '/' ? wcslen(Wide) : 0;
  if (!MultiByteToWideChar(CP_UTF8, 0, Path, -1, Wide + Start,
                           std::size(Wide) - Start))
    return INVALID_HANDLE_VALUE;
  std::replace(Wide, Wide + wcslen(Wide), L'/', L'\\');
  return CreateFileW(Wide, Access,
                     FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE,
                     nullptr, Creation, 0, nullptr);
}

void *mapFile(const char *Path, bool Shared, size_t &Size) {
  ErrnoSaver SavedErrno;
  HANDLE File = openFile(Path, GENERIC_READ | (Shared ? GENERIC_WRITE : 0));
  if (File == INVALID_HANDLE_VALUE)
    return nullptr;
  LARGE_INTEGER Length{};
  GetFileSizeEx(File, &Length);
  Size = Length.QuadPart;
  HANDLE Mapping = CreateFileMappingW(
      File, nullptr, Shared ? PAGE_READWRITE : PAGE_READONLY, 0, 0, nullptr);
  CloseHandle(File);
  if (!Mapping)
    return nullptr;
  void *Start =
      MapViewOfFile(Mapping, Shared ? FILE_MAP_WRITE : FILE_MAP_READ, 0, 0, 0);
  CloseHandle(Mapping);
  return Start;
}

bool notifyTool(const char *Path) {
  ErrnoSaver SavedErrno;
  HANDLE Pipe = openFile(Path, GENERIC_WRITE);
  if (Pipe == INVALID_HANDLE_VALUE)
    return false;
  DWORD Sent = 0;
  WriteFile(Pipe, "!", 1, &Sent, nullptr);
  CloseHandle(Pipe);
  return Sent;
}

void writeToStandardError(std::string_view Text) {
  _write(2, Text.data(), Text.size());
}

/// The UCRT would end the process over a descriptor that is not open.
static HANDLE handleOf(int Descriptor) {
  auto *Swap = exported<_invalid_parameter_handler(_invalid_parameter_handler)>(
      cLibrary(), "_set_thread_local_invalid_parameter_handler");
  auto Ignore = [](const wchar_t *, const wchar_t *, const wchar_t *, unsigned,
                   uintptr_t) {};
  _invalid_parameter_handler Before = Swap ? Swap(Ignore) : nullptr;
  intptr_t Found = _get_osfhandle(Descriptor);
  if (Swap)
    Swap(Before);
  return Found < 0 ? nullptr : reinterpret_cast<HANDLE>(Found);
}

uint64_t identityOfFile(int Descriptor) {
  HANDLE File = handleOf(Descriptor);
  BY_HANDLE_FILE_INFORMATION Facts{};
  if (File)
    GetFileInformationByHandle(File, &Facts);
  return uint64_t{Facts.nFileIndexLow} << 32 | HandleToULong(File);
}

// A read from a file comes whole, and so does any write.
bool canBeShort(int Descriptor, size_t Size, bool Writes) {
  return !Writes && Size > 1 &&
         GetFileType(handleOf(Descriptor)) == FILE_TYPE_PIPE;
}

bool isWritableFile(int Descriptor) {
  HANDLE File = handleOf(Descriptor);
  DWORD Written;
  return GetFileType(File) == FILE_TYPE_DISK &&
         WriteFile(File, "", 0, &Written, nullptr);
}

int openForAppending(const char *Path) {
  return _open(Path, _O_WRONLY | _O_CREAT | _O_APPEND | _O_NOINHERIT,
               _S_IREAD | _S_IWRITE);
}

int descriptorOf(OpenFolder *) { return -1; }

void setLoadError() {}

bool duplicatesDescriptor(int) { return false; }
LockChange fileLockChange(Effect, const intptr_t *) { return LockChange::None; }
bool findWatchedFunction(const void *, WatchId &) { return false; }

} // namespace __ot
