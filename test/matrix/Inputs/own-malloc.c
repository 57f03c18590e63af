// An allocator of the program's own, which never reuses memory.
#include <errno.h>
#include <stddef.h>
#include <string.h>

static _Alignas(16) char Arena[64 << 20];
static size_t Used;

static void *take(size_t Size) {
  size_t Start = __atomic_fetch_add(&Used, (Size + 31) & -16, __ATOMIC_RELAXED);
  if (Size > sizeof Arena || Start + Size + 16 > sizeof Arena) {
    errno = ENOMEM;
    return NULL;
  }
  memcpy(Arena + Start, &Size, sizeof Size);
  return Arena + Start + 16;
}

void *malloc(size_t Size) { return take(Size); }
void *calloc(size_t Count, size_t Size) { return take(Count * Size); }
void free(void *Block) {}

void *realloc(void *Block, size_t Size) {
  void *Moved = take(Size);
  size_t Old = Block ? ((size_t *)Block)[-2] : 0;
  return Moved && Old ? memcpy(Moved, Block, Old < Size ? Old : Size) : Moved;
}
