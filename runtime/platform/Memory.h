// The address space. All of these are thread-safe and keep errno.
#ifndef OT_PLATFORM_MEMORY_H
#define OT_PLATFORM_MEMORY_H

#include "support/FunctionRef.h"

#include <cstddef>
#include <cstdint>

namespace __ot {

struct Range {
  uintptr_t Begin = 0;
  uintptr_t End = 0;

  bool contains(uintptr_t Address) const {
    return Address - Begin < End - Begin;
  }
};

size_t pageSize();
/// Zeroed private pages, or null.
void *mapStorage(size_t Size);
/// The same, for a vast table of which little is touched and that no scan
/// reads.
void *mapSparse(size_t Size);
void unmapStorage(void *Start, size_t Size);
/// Maps a file for sharing, or only for reading. Sets its size; null on
/// failure.
void *mapFile(const char *Path, bool Shared, size_t &Size);
bool isMapped(uintptr_t Address);
/// Returns false where a plain read would crash.
bool copySafely(void *To, uintptr_t From, size_t Size);
/// Hands over the readable pages in use, in pieces, or else copies of them.
void visitResidentPages(Range Span, FunctionRef<void(Range Piece)> Visit);

enum class MappingUse {
  /// Holds the C library's heap.
  Heap,
  /// Is, or was, a thread's stack.
  Stack,
  /// Anonymous memory of which nothing is known.
  Unknown,
  File,
  /// Other processes may see what is stored there.
  Shared,
  /// Listed too, though it is not writable now.
  SharedForReading,
  /// The same, of memory that is no file with a name.
  UnnamedForReading,
};

/// Visits the writable mappings. Returns false if they cannot be listed.
bool visitWritableMappings(FunctionRef<void(Range, MappingUse)> Visit);

} // namespace __ot

#endif
