#include "fuzz/RunBlocks.h"

#include "backstop/Backstop.h"
#include "core/State.h"
#include "core/Storage.h"

extern "C" {
OT_WEAK OT_EXPORT int __sanitizer_get_ownership(const volatile void *);
OT_WEAK OT_EXPORT void __lsan_ignore_object(const void *);
}

namespace __ot {

constexpr size_t MaxBlocks = 1 << 22;

/// Complemented, so that no leak scan takes them for pointers.
static uintptr_t *Blocks;
static size_t Count;
static int64_t Balance;

static void noteAllocation(const volatile void *Block, size_t) {
  if (!ThisThread.Policy)
    return;
  ++Balance;
  if (Blocks && Count < MaxBlocks)
    Blocks[Count++] = ~reinterpret_cast<uintptr_t>(Block);
}

static void noteRelease(const volatile void *) {
  if (ThisThread.Policy)
    --Balance;
}

void watchRunBlocks() {
  if (!listenToSanitizer(noteAllocation, noteRelease))
    return;
  Blocks =
      static_cast<uintptr_t *>(allocateForever(MaxBlocks * sizeof *Blocks));
  // libFuzzer looks for leaks only if it sees more allocations than releases.
  failAfterOtherListeners();
}

void forgetRunBlocks() { Count = Balance = 0; }

int64_t runBlocksBalance() { return Balance; }

void ignoreRunBlocks() {
  if (!__lsan_ignore_object || !__sanitizer_get_ownership)
    return;
  for (size_t I = 0; I < Count; ++I)
    if (const auto *Block = reinterpret_cast<const void *>(~Blocks[I]);
        __sanitizer_get_ownership(Block))
      __lsan_ignore_object(Block);
}

} // namespace __ot
