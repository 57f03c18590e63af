// In a sweep, each of the program's blocks is followed by bytes that nothing
// may change. Thread-safe; needs a RecursionGuard.
#ifndef OT_CHECKS_GUARDS_H
#define OT_CHECKS_GUARDS_H

#include "core/State.h"
#include "heap/Blocks.h"
#include "heap/Poison.h"

#include <algorithm>
#include <cstring>

namespace __ot {

/// A write at a larger index tends to land further away.
constexpr size_t guardSize(size_t BlockSize) {
  return std::clamp<size_t>(BlockSize / 64 * 8, 8, 256);
}

/// How many bytes to ask for beyond those that the call wants.
OT_INLINE size_t guardFor(const Call &Info) {
  constexpr size_t LargestGuarded = size_t{1} << 39;
  return Process.Guarding && Info.Site && Info.Size - 1 < LargestGuarded
             ? guardSize(Info.Size)
             : 0;
}

OT_INLINE void writeGuard(void *Block, size_t Size) {
  memset(static_cast<char *>(Block) + Size, FreshByte, guardSize(Size));
}

OT_INLINE bool isGuardWhole(const void *Guard, size_t Length) {
  for (size_t At = 0; At < Length; At += 8) {
    uint64_t Word;
    __builtin_memcpy(&Word, static_cast<const char *>(Guard) + At, 8);
    if (Word != FreshByte * 0x0101010101010101U)
      return false;
  }
  return true;
}

void recordOverrun(const void *Guard, const BlockSlot &Block);

/// For a block that is about to be released or moved.
OT_INLINE void checkGuard(const void *Start, const BlockSlot &Block) {
  const char *Guard = static_cast<const char *>(Start) + Block.size();
  if (Block.isGuarded() &&
      OT_UNLIKELY(!isGuardWhole(Guard, guardSize(Block.size()))))
    recordOverrun(Guard, Block);
}

/// For a live block whose slot is locked.
void checkGuardInPlace(uintptr_t Start, BlockSlot &Block);
/// Comes before any other fault is recorded, since an overrun may be its cause.
/// Takes the locks of the table of blocks.
void checkAllGuards();

/// malloc_usable_size, which must not offer the guard to the program.
size_t sizeWithoutGuard(void *Block);

} // namespace __ot

#endif
