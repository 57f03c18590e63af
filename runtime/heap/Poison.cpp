#include "heap/Poison.h"

#include "platform/Allocator.h"

#include <algorithm>
#include <cstring>

namespace __ot {

void fillFresh(void *Block, size_t From) {
  size_t Size = std::min(Real.UsableSize(Block), MaxPoisoned);
  if (From < Size)
    memset(static_cast<char *>(Block) + From, FreshByte, Size - From);
}

} // namespace __ot
