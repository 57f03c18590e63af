#ifndef OT_SUPERVISOR_MEMORYFILE_H
#define OT_SUPERVISOR_MEMORYFILE_H

#include "support/Descriptor.h"

#include <string>

namespace ot {

/// The name by which descendants can open one of this process's descriptors.
std::string pathOf(int Descriptor);
/// Wakes a process that waits on a word in such a file.
void wakeWaiter(void *Word);

/// A file that descendants can open by name, and that goes away with this
/// process, however it ends.
class MemoryFile {
public:
  explicit MemoryFile(const char *Name);

  int descriptor() const { return File.get(); }
  const std::string &path() const { return Path; }
  /// Zeroes a part, and frees the memory behind it.
  void discard(size_t Offset, size_t Size);

private:
  Descriptor File;
  std::string Path;
};

} // namespace ot

#endif
