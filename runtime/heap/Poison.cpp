#include "heap/Poison.h"

#include "platform/Libc.h"

#include <algorithm>
#include <cstring>

namespace __ot {

void fillFresh(void *Block, size_t From) {
  size_t Size = std::min(usableSize(Block), MaxPoisoned);
  if (From < Size)
    memset(static_cast<char *>(Block) + From, FreshByte, Size - From);
}

} // namespace __ot
