#ifndef OT_SUPERVISOR_LINUX_DESCRIPTORPATH_H
#define OT_SUPERVISOR_LINUX_DESCRIPTORPATH_H

#include <fmt/format.h>
#include <string>
#include <unistd.h>

namespace ot {

/// The name by which descendants can open one of this process's descriptors.
inline std::string pathOf(int Descriptor) {
  return fmt::format("/proc/{}/fd/{}", getpid(), Descriptor);
}

} // namespace ot

#endif
