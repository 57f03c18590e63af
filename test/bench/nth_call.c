// The simplest alternatives to a sweep. Linked into a plain build with --wrap,
// it fails the allocation whose number is in FAILING_CALL. With FORKING_STRIDE,
// it fails one allocation in that many, each in a copy of the process.
#include <signal.h>
#include <stdbool.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

static long Left, Stride;

static long numberIn(const char *Variable) {
  const char *Number = getenv(Variable);
  return Number ? atol(Number) : 0;
}

__attribute__((constructor)) static void readNumbers(void) {
  Stride = numberIn("FORKING_STRIDE");
  Left = Stride ? Stride : numberIn("FAILING_CALL");
}

static bool fails(void) {
  if (--Left != 0)
    return false;
  // After fork, the child would not own the recursive mutexes that are held.
  if (!Stride || syscall(SYS_clone, SIGCHLD, 0, 0, 0, 0) == 0)
    return true;
  wait(NULL);
  Left = Stride;
  return false;
}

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
