#ifndef OT_SUPERVISOR_SHAREDMEMORY_H
#define OT_SUPERVISOR_SHAREDMEMORY_H

#include "supervisor/MemoryFile.h"

namespace ot {

/// A MemoryFile of zeroes, mapped into this process.
class SharedMemory {
public:
  SharedMemory(const char *Name, size_t Size);
  SharedMemory(const SharedMemory &) = delete;
  SharedMemory &operator=(const SharedMemory &) = delete;
  ~SharedMemory();

  const MemoryFile &file() const { return File; }
  void *start() const { return Start; }
  /// Zeroes that part, and perhaps all after it to free its memory. No other
  /// process may have the file mapped.
  void discard(size_t Begin, size_t End);

private:
  MemoryFile File;
  size_t Size;
  void *Start = nullptr;
};

} // namespace ot

#endif
