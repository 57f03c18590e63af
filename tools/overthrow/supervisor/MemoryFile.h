#ifndef OT_SUPERVISOR_MEMORYFILE_H
#define OT_SUPERVISOR_MEMORYFILE_H

#include "support/Descriptor.h"

#include <string>

namespace ot {

/// Wakes a process that waits on a word in a MemoryFile.
void wakeWaiter(void *Word);

/// A file that descendants can open by name, and that goes away with this
/// process, however it ends.
class MemoryFile {
public:
  explicit MemoryFile(const char *Name);
  MemoryFile(const MemoryFile &) = delete;
  MemoryFile &operator=(const MemoryFile &) = delete;
  ~MemoryFile();

  int descriptor() const { return File.get(); }
  const std::string &path() const { return Path; }

private:
  Descriptor File;
  std::string Path;
};

} // namespace ot

#endif
