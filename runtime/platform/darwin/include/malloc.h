#ifndef OT_PLATFORM_DARWIN_MALLOC_H
#define OT_PLATFORM_DARWIN_MALLOC_H

#include <malloc/malloc.h>

inline size_t malloc_usable_size(void *Block) { return malloc_size(Block); }

#endif
