#include "support/Descriptor.h"

#include "support/Error.h"
#include "support/System.h"

#include <fcntl.h>

namespace ot {

Pipe::Pipe() {
  int Ends[2];
  if (!openPipe(Ends))
    failWithErrno("cannot make a pipe");
  Reader = Descriptor(Ends[0]);
  Writer = Descriptor(Ends[1]);
}

bool writeAll(int To, std::string_view Bytes) {
  while (!Bytes.empty()) {
    ssize_t Written = write(To, Bytes.data(), Bytes.size());
    if (Written < 0 && errno != EINTR)
      return false;
    Bytes.remove_prefix(std::max<ssize_t>(Written, 0));
  }
  return true;
}

bool readAll(int From, void *Bytes, size_t Size) {
  for (size_t Done = 0; Done < Size;) {
    ssize_t Got = read(From, static_cast<char *>(Bytes) + Done, Size - Done);
    if (Got == 0 || (Got < 0 && errno != EINTR))
      return false;
    Done += std::max<ssize_t>(Got, 0);
  }
  return true;
}

std::optional<std::string> readUpTo(int From, size_t MaxSize) {
  std::string Contents;
  char Buffer[65536];
  while (Contents.size() < MaxSize) {
    ssize_t Got = read(From, Buffer, sizeof Buffer);
    if (Got == 0)
      break;
    if (Got < 0 && errno != EINTR)
      return std::nullopt;
    Contents.append(Buffer, std::max<ssize_t>(Got, 0));
  }
  return Contents;
}

void makeNonBlocking(int Number) {
  fcntl(Number, F_SETFL, fcntl(Number, F_GETFL) | O_NONBLOCK);
}

} // namespace ot
