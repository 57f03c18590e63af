// A sanitizer's malloc overrides the backstop, so the sanitizer's own callbacks
// tell of the blocks that other libraries allocate and free.
#include "backstop/Backstop.h"
#include "hooks/Accounting.h"

// NOLINTBEGIN(readability-identifier-naming): the sanitizers' names
extern "C" {
OT_WEAK OT_EXPORT int __sanitizer_install_malloc_and_free_hooks(
    void (*)(const volatile void *, size_t), void (*)(const volatile void *));
OT_WEAK OT_EXPORT size_t __sanitizer_get_heap_size();
}
// NOLINTEND(readability-identifier-naming)

namespace __ot {

// NOLINTNEXTLINE(readability-redundant-declaration): C programs lack it.
OT_WEAK bool failSanitizersNew(Call Info, void *Block);

/// A callback cannot be removed, so this turns the first off once there is a
/// second.
static std::atomic<bool> HasMoved;

template <bool IsSecond>
static void noteAllocation(const volatile void *Block, size_t Size) {
  if (IsSecond != HasMoved.load(std::memory_order_relaxed) || !Block ||
      !isWatching())
    return;
  Call Info = OT_LIBRARY_CALL(Malloc, Size);
  if (&failSanitizersNew && failSanitizersNew(Info, const_cast<void *>(Block)))
    return;
  RecursionGuard InRuntime;
  addBlock(const_cast<void *>(Block), Size, labelUnfailable(Info));
}

static void forgetReleased(const volatile void *Block) {
  if (Block && isWatching()) {
    RecursionGuard InRuntime;
    removeBlock(const_cast<void *>(Block));
  }
}

bool listenToSanitizer(void (*Allocated)(const volatile void *, size_t),
                       void (*Released)(const volatile void *)) {
  // UndefinedBehaviorSanitizer has the function, but no allocator to call back.
  if (!__sanitizer_install_malloc_and_free_hooks || !__sanitizer_get_heap_size)
    return false;
  return __sanitizer_install_malloc_and_free_hooks(Allocated, Released);
}

bool keepAccountsThroughSanitizer() {
  return listenToSanitizer(noteAllocation<false>, forgetReleased);
}

void failAfterOtherListeners() {
  HasMoved =
      Process.Accounts == protocol::Backstop::Sanitizer &&
      listenToSanitizer(noteAllocation<true>, [](const volatile void *) {});
}

} // namespace __ot
