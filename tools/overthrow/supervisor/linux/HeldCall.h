#ifndef OT_SUPERVISOR_LINUX_HELDCALL_H
#define OT_SUPERVISOR_LINUX_HELDCALL_H

#include "supervisor/WriteWatch.h"

#include <linux/seccomp.h>

namespace ot {

/// What a system call that seccomp holds is about to write.
Writes writesOf(const seccomp_notif &Held);

} // namespace ot

#endif
