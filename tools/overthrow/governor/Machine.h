// What the system allows this process and its descendants, and how much of it
// is in use. OT_SYSTEM_ROOT puts a folder before every path that is read for
// it.
#ifndef OT_GOVERNOR_MACHINE_H
#define OT_GOVERNOR_MACHINE_H

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace ot {

/// A control group with a memory limit.
struct MemoryGroup {
  /// The file that sets the limit.
  std::string LimitFile;
  uint64_t Limit;

  /// Bytes in use, less the cache that can be dropped. Empty if unreadable.
  std::optional<uint64_t> use() const;
};

/// This process's group and those above it, the tightest first.
std::vector<MemoryGroup> limitingGroups();

/// What the machine could still give without swapping.
std::optional<uint64_t> availableMemory();

/// By affinity and by the CPU quota; at least one.
unsigned usableProcessors();

} // namespace ot

#endif
