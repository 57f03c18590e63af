// The allocator beneath the runtime. backstop/ finds it, as it has to look past
// its own definitions.
#ifndef OT_PLATFORM_ALLOCATOR_H
#define OT_PLATFORM_ALLOCATOR_H

#include "overthrow/calls.h"
#include "support/Compiler.h"

#include <cstddef>
#include <cstdint>

namespace __ot {

struct Allocator {
  void *(*Malloc)(size_t);
  void *(*Calloc)(size_t, size_t);
  void *(*Realloc)(void *, size_t);
  void (*Free)(void *);
  int (*PosixMemalign)(void **, size_t, size_t);
  void *(*AlignedAlloc)(size_t, size_t);
  void *(*Memalign)(size_t, size_t);
  void *(*Valloc)(size_t);
  void *(*Pvalloc)(size_t);
  size_t (*UsableSize)(void *);
  /// Set where an aligned block cannot be given to Free.
  void *(*AlignedMalloc)(size_t Size, size_t Alignment) = nullptr;
  void (*AlignedFree)(void *) = nullptr;
  /// Set where the system has a default heap besides.
  void (*SystemFree)(void *) = nullptr;
};

/// What the program's calls would reach without Overthrow. Set at start.
extern OT_HIDDEN Allocator Real;

void findRealAllocator();

/// Whether the program stands a function of its own in front of a hooked one,
/// as unit tests do with the linker's --wrap. Set at start.
extern OT_HIDDEN bool HasMocks;
/// The mock that a call from that address would reach, or null. For the calls
/// of backstop.def and mockable.def.
void *findMock(CallId Id, uintptr_t Caller);

/// Whether the heap is the C library's, whose layout the leak scan knows.
bool usesSystemAllocator();
/// Tunes the C library's heap for blocks that come back late.
void expectQuarantine();

} // namespace __ot

#endif
