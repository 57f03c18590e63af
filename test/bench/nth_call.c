// The simplest alternative to a sweep. Linked into a plain build with --wrap, it
// fails the allocation whose number is in FAILING_CALL.
#include <stdbool.h>
#include <stdlib.h>

static long Left;

__attribute__((constructor)) static void readNumber(void) {
  const char *Number = getenv("FAILING_CALL");
  Left = Number ? atol(Number) : 0;
}

static bool fails(void) { return --Left == 0; }

// NOLINTBEGIN(readability-identifier-naming,bugprone-reserved-identifier): the linker's names
void *__real_malloc(size_t Size);
void *__real_calloc(size_t Count, size_t Size);
void *__real_realloc(void *Block, size_t Size);

void *__wrap_malloc(size_t Size) {
  return fails() ? NULL : __real_malloc(Size);
}

void *__wrap_calloc(size_t Count, size_t Size) {
  return fails() ? NULL : __real_calloc(Count, Size);
}

void *__wrap_realloc(void *Block, size_t Size) {
  return fails() ? NULL : __real_realloc(Block, Size);
}
// NOLINTEND(readability-identifier-naming,bugprone-reserved-identifier)
