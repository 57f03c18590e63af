#include "support/Descriptor.h"

#include <algorithm>
#include <cerrno>

namespace ot {

bool writeAll(int To, std::string_view Bytes) {
  while (!Bytes.empty()) {
    ptrdiff_t Written = writeSome(To, Bytes);
    if (Written < 0 && errno != EINTR)
      return false;
    Bytes.remove_prefix(std::max<ptrdiff_t>(Written, 0));
  }
  return true;
}

bool readAll(int From, void *Bytes, size_t Size) {
  for (size_t Done = 0; Done < Size;) {
    ptrdiff_t Got =
        readSome(From, static_cast<char *>(Bytes) + Done, Size - Done);
    if (Got == 0 || (Got < 0 && errno != EINTR))
      return false;
    Done += std::max<ptrdiff_t>(Got, 0);
  }
  return true;
}

std::optional<std::string> readUpTo(int From, size_t MaxSize) {
  std::string Contents;
  char Buffer[65536];
  while (Contents.size() < MaxSize) {
    ptrdiff_t Got = readSome(From, Buffer, sizeof Buffer);
    if (Got == 0)
      break;
    if (Got < 0 && errno != EINTR)
      return std::nullopt;
    Contents.append(Buffer, std::max<ptrdiff_t>(Got, 0));
  }
  return Contents;
}

} // namespace ot
