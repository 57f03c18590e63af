#ifndef OT_SANDBOX_LINUX_CALLREADER_H
#define OT_SANDBOX_LINUX_CALLREADER_H

#include "sandbox/linux/Platform.h"

#include <seccomp.h>

namespace ot {

enum class Effect {
  Open,
  OpenHow,
  Creat,
  Truncate,
  Rewrite,
  Create,
  Link,
  Remove,
  Rename,
  Attributes,
  Times,
  Lock,
  Bind,
  Connect,
  Message,
  Messages,
  Signal,
  SignalByHandle,
  Advice,
  GetIpc
};
enum class Form { Path, Link, PathAt, LinkAt, Descriptor };

/// A row of syscalls.def.
struct CallKind {
  const char *Name;
  Effect Does;
  Form FileForm;
  unsigned Argument, Flags;
  /// Negative if this architecture lacks it.
  int Number = seccomp_syscall_resolve_name(Name);
};

const std::vector<CallKind> &heldCallKinds();

/// Reads the arguments from the caller's memory.
HeldCall readCall(const seccomp_notif &Held);

} // namespace ot

#endif
