// If a snapshot held one of the original's pipes or sockets, that would not
// end, nor its port be free, when the original closes it. So it holds a
// stand-in: a new one of the same kind, which leads nowhere. A copy is stopped
// before it reads or writes there.
#ifndef OT_PLATFORM_LINUX_STANDINS_H
#define OT_PLATFORM_LINUX_STANDINS_H

#include <sys/stat.h>

namespace __ot {

/// How many descriptors a snapshot replaces, files included.
inline constexpr unsigned MaxDetached = 64;

/// Returns false for a kind that can have none, such as a terminal.
bool replaceWithStandIn(long Descriptor, const struct stat &Status, long Flags);
/// Gives a stand-in's status the device and the inode of what it replaced.
void restoreIdentity(struct stat &Status);

} // namespace __ot

#endif
