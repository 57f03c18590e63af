// A copy shares its open files with the original. It opens each again before it
// uses it, so that the original's offset stays where it is, and so that the
// sandbox saves what is about to be written.
#ifndef OT_PLATFORM_LINUX_COPYFILES_H
#define OT_PLATFORM_LINUX_COPYFILES_H

#include "overthrow/protocol.h"
#include "support/FunctionRef.h"

#include <sys/stat.h>

namespace __ot {

[[noreturn]] void stopCopy(protocol::Obstacle Why);

/// For a call that could change a file, or that concerns the original as it was
/// at the point. A snapshot's copy is stopped.
void requireWaitingOriginal();

/// /dev/null, /dev/zero, /dev/urandom and their kin.
bool isStateless(const struct stat &Status);
bool isOnDisk(const struct stat &Status);

/// These return false on an error. The first also ends when `Visit` does.
bool visitDescriptors(FunctionRef<bool(long Descriptor)> Visit);
bool replaceDescriptor(long Descriptor, long With);
/// Gives a file on disk, and the descriptors that share its offset, an offset
/// of their own, and marks them private.
protocol::Obstacle reopen(unsigned Descriptor, const struct stat &Status);

bool isPrivate(unsigned Descriptor);
void forgetPrivateDescriptors();
/// Returns whether the descriptor is now the copy's own. If that is needed and
/// cannot be, as for a pipe, it stops the copy.
bool makePrivate(unsigned Descriptor, bool IsNeeded);
/// For the result of a call that makes a descriptor, which it returns.
long markPrivate(long Descriptor, bool IsPrivate);

} // namespace __ot

#endif
