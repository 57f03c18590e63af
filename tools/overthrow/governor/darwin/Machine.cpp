#include "governor/Machine.h"

#include <algorithm>
#include <mach/mach.h>
#include <unistd.h>

namespace ot {

// There are no control groups.
std::vector<MemoryGroup> limitingGroups() { return {}; }
std::optional<uint64_t> MemoryGroup::use() const { return std::nullopt; }

std::optional<uint64_t> availableMemory() {
  static const mach_port_t Host = mach_host_self();
  vm_statistics64 Pages;
  mach_msg_type_number_t Count = HOST_VM_INFO64_COUNT;
  if (host_statistics64(Host, HOST_VM_INFO64,
                        reinterpret_cast<host_info64_t>(&Pages), &Count))
    return std::nullopt;
  return (uint64_t{Pages.free_count} + Pages.inactive_count) * getpagesize();
}

unsigned usableProcessors() {
  return std::max(sysconf(_SC_NPROCESSORS_ONLN), 1L);
}

} // namespace ot
