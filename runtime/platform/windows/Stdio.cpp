// The streams of msvcrt.dll. Those of the UCRT are private.
#include "platform/Stdio.h"

#include "platform/windows/Win32.h"

#include <fcntl.h>
#include <io.h>

namespace __ot {
namespace {

struct StreamState {
  char *Next;
  int Left;
  char *Buffer;
  int Flags, Descriptor, OneByte, Size;
};

enum : int { Writing = 2, Unbuffered = 4, Failed = 0x20, Both = 0x80 };

StreamState &stateOf(FILE *Stream) {
  return *reinterpret_cast<StreamState *>(Stream);
}

} // namespace

bool knowsStreams() { return cLibrary() == GetModuleHandleW(L"msvcrt.dll"); }

void setErrorIndicator(FILE *Stream) { stateOf(Stream).Flags |= Failed; }
bool isWritable(FILE *Stream) {
  return stateOf(Stream).Flags & (Writing | Both);
}

void discardBuffer(FILE *Stream) {
  StreamState &State = stateOf(Stream);
  State.Left += State.Next - State.Buffer;
  State.Next = State.Buffer;
}

std::string_view bufferedInput(FILE *Stream) {
  const StreamState &State = stateOf(Stream);
  size_t Size = State.Flags & Writing ? 0 : std::max(State.Left, 0);
  return {State.Next, Size};
}

OutputBuffer outputBufferOf(FILE *Stream) {
  constexpr size_t UsualSize = 4096;
  const StreamState &State = stateOf(Stream);
  size_t Used = State.Flags & Writing ? State.Next - State.Buffer : 0;
  return {Used,
          State.Flags & Unbuffered ? 0
          : State.Buffer           ? State.Size
                                   : UsualSize,
          false};
}

bool closeCanLoseText() { return false; }

// There is no /dev/full, so the writes fail with EBADF.
void leadToFullDisk(int Descriptor) {
  // NUL takes writes however it was opened.
  wchar_t Own[2048];
  GetModuleFileNameW(nullptr, Own, std::size(Own));
  int Unwritable = _wopen(Own, _O_RDONLY | _O_NOINHERIT);
  _dup2(Unwritable, Descriptor);
  _close(Unwritable);
}

} // namespace __ot
