// The system calls through which a command leaves something behind.
#ifndef OT_SUPERVISOR_LINUX_WRITINGCALLS_H
#define OT_SUPERVISOR_LINUX_WRITINGCALLS_H

#include <fcntl.h>
#include <seccomp.h>
#include <vector>

namespace ot {

enum class Effect { Open, OpenHow, Contents, Name, TwoNames, Bind, Connect };

/// A row of syscalls.def.
struct WritingCall {
  const char *Name;
  Effect What;
  unsigned Argument;
  bool HasFolder;
  int Number = seccomp_syscall_resolve_name(Name);
};

inline const WritingCall WritingCalls[] = {
#define OT_WRITES(Name, What, Argument, HasFolder)                             \
  {#Name, Effect::What, Argument, HasFolder},
#include "overthrow/internal/syscalls.def"
};

inline constexpr unsigned WritingFlags[] = {O_WRONLY, O_RDWR, O_CREAT, O_TRUNC};

} // namespace ot

#endif
