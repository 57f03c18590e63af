// Under a sanitizer the backstop loses, and the sanitizer's own callbacks tell
// of the blocks that other libraries allocate and free.
#include "heap/Accounting.h"

// NOLINTBEGIN(readability-identifier-naming): the sanitizers' names
extern "C" {
OT_WEAK OT_EXPORT int __sanitizer_install_malloc_and_free_hooks(
    void (*)(const volatile void *, size_t), void (*)(const volatile void *));
OT_WEAK OT_EXPORT size_t __sanitizer_get_heap_size();
}
// NOLINTEND(readability-identifier-naming)

namespace __ot {

static void noteAllocation(const volatile void *Block, size_t Size) {
  if (Block && isWatching()) {
    BusyScope Busy;
    Call Made{CallId::Malloc, nullptr, Size, OT_CALLER};
    addBlock(const_cast<void *>(Block), Size, labelUnfailable(Made));
  }
}

static void noteRelease(const volatile void *Block) {
  if (Block && isWatching()) {
    BusyScope Busy;
    removeBlock(const_cast<void *>(Block));
  }
}

bool keepAccountsThroughSanitizer() {
  // UndefinedBehaviorSanitizer has the function, but no allocator to call back.
  if (!__sanitizer_install_malloc_and_free_hooks || !__sanitizer_get_heap_size)
    return false;
  return __sanitizer_install_malloc_and_free_hooks(noteAllocation, noteRelease);
}

} // namespace __ot
