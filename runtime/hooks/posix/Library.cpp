// The hooks of C library functions that allocate their result by themselves.
#include "core/State.h"
#include "heap/Blocks.h"
#include "hooks/Mocks.h"
#include "hooks/OuterCall.h"
#include "platform/Stdio.h"

#include <cerrno>
#include <cstdlib>
#include <cstring>

namespace __ot {

/// A call whose line fits cannot run out of memory, and only the real call can
/// tell whether it fits. So growth is failed afterwards: the line is lost and
/// the buffer stays valid, as when the real call fails.
static ptrdiff_t readLine(const Call &Info, char **Line, size_t *Room,
                          int Delimiter, FILE *Stream) {
  auto *LineMock = Info.Id == CallId::Getline
                       ? mockOf<ssize_t(char **, size_t *, FILE *)>(Info)
                       : nullptr;
  auto Read = [&] {
    if (LineMock)
      return LineMock(Line, Room, Stream);
    return mockOr(Info, getdelim)(Line, Room, Delimiter, Stream);
  };
  if (!isWatching() || !Line || !Room)
    return Read();
  OuterCall Outer;
  char *OldLine = *Line;
  size_t OldRoom = *Room;
  bool IsFirst = !OldLine || !OldRoom;
  if (IsFirst && !beginOuterCall(Outer, Info)) {
    if (getlineSetsError())
      setErrorIndicator(Stream);
    return -1;
  }
  ptrdiff_t Length = Read();
  if (!IsFirst) {
    if (*Room == OldRoom)
      return Length;
    if (Process.Accounts == protocol::Backstop::Inactive) {
      RecursionGuard InRuntime;
      removeBlock(OldLine);
    }
    if (!beginOuterCall(Outer, Info)) {
      if (getlineSetsError())
        setErrorIndicator(Stream);
      Length = -1;
    }
  }
  endOuterCall(Outer, *Line, mockOf<void()>(Info) ? UnknownSize : *Room);
  return Length;
}

} // namespace __ot

using namespace __ot;

ptrdiff_t __ot_getline(char **Line, size_t *Room, void *Stream, ot_site Site) {
  return readLine(OT_HOOKED_CALL_WITH(Getline, UnknownSize, Line, Room, Stream),
                  Line, Room, '\n', static_cast<FILE *>(Stream));
}

ptrdiff_t __ot_getdelim(char **Line, size_t *Room, int Delimiter, void *Stream,
                        ot_site Site) {
  return readLine(
      OT_HOOKED_CALL_WITH(Getdelim, UnknownSize, Line, Room, Delimiter, Stream),
      Line, Room, Delimiter, static_cast<FILE *>(Stream));
}

char *__ot_realpath(const char *Path, char *Resolved, ot_site Site) {
  auto *Resolve = mockOr(OT_HOOKED_CALL(Realpath, UnknownSize), realpath);
  if (Resolved)
    return Resolve(Path, Resolved);
  OuterCall Outer;
  if (!beginOuterCall(
          Outer, OT_HOOKED_CALL_WITH(Realpath, UnknownSize, Path, Resolved)))
    return nullptr;
  char *Result = Resolve(Path, nullptr);
  // A mock may give something that is no block.
  bool IsBlock = Result && Resolve == realpath;
  endOuterCall(Outer, Result, IsBlock ? strlen(Result) + 1 : UnknownSize);
  return Result;
}
