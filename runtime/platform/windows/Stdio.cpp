// The streams of msvcrt.dll and of the UCRT, which have the same members in two
// orders. Wine's UCRT may have either.
#include "platform/Stdio.h"

#include "platform/windows/Win32.h"

#include <atomic>
#include <fcntl.h>
#include <io.h>

namespace __ot {
namespace {

struct Layout {
  /// The members' offsets.
  uint8_t Next, Buffer, Left, Flags, Descriptor, Size;
  /// The flags' bits.
  int Writing, Both, Unbuffered, Failed;
};

constexpr Layout Classic{0, 16, 8, 24, 28, 36, 2, 0x80, 4, 0x20};
constexpr Layout Universal{0, 8, 16, 20, 24, 32, 2, 4, 0x400, 0x10};

template <typename T> T &memberOf(void *Stream, size_t Offset) {
  return *reinterpret_cast<T *>(static_cast<char *>(Stream) + Offset);
}

/// The library is asked about a stream that is made up.
bool isLibrarys(const Layout &Guess) {
  uint64_t Words[16] = {};
  auto *Sample = reinterpret_cast<FILE *>(Words);
  memberOf<int>(Sample, Guess.Flags) = Guess.Failed;
  memberOf<int>(Sample, Guess.Descriptor) = 64;
  return ferror(Sample) && _fileno(Sample) == 64;
}

/// Null if it is neither.
const Layout *layout() {
  static std::atomic<const Layout *> Known;
  for (const Layout *Guess : {&Classic, &Universal})
    if (!Known && isLibrarys(*Guess))
      Known = Guess;
  return Known;
}

struct StreamState {
  explicit StreamState(FILE *Stream, const Layout &At = *layout())
      : Next(memberOf<char *>(Stream, At.Next)),
        Buffer(memberOf<char *>(Stream, At.Buffer)),
        Left(memberOf<int>(Stream, At.Left)),
        Flags(memberOf<int>(Stream, At.Flags)),
        Size(memberOf<int>(Stream, At.Size)) {}

  bool isWriting() const { return Flags & layout()->Writing; }

  char *&Next, *&Buffer;
  int &Left, &Flags, &Size;
};

} // namespace

bool knowsStreams() { return layout(); }

void setErrorIndicator(FILE *Stream) {
  StreamState(Stream).Flags |= layout()->Failed;
}

bool isWritable(FILE *Stream) {
  return StreamState(Stream).Flags & (layout()->Writing | layout()->Both);
}

void discardBuffer(FILE *Stream) {
  StreamState State(Stream);
  State.Left += State.Next - State.Buffer;
  State.Next = State.Buffer;
}

std::string_view bufferedInput(FILE *Stream) {
  StreamState State(Stream);
  size_t Size = State.isWriting() ? 0 : std::max(State.Left, 0);
  return {State.Next, Size};
}

OutputBuffer outputBufferOf(FILE *Stream) {
  constexpr size_t UsualSize = 4096;
  StreamState State(Stream);
  size_t Used = State.isWriting() ? State.Next - State.Buffer : 0;
  return {Used,
          State.Flags & layout()->Unbuffered ? 0
          : State.Buffer                     ? State.Size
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
