// The system calls through which a command leaves something behind.
#ifndef OT_SUPERVISOR_LINUX_WRITINGCALLS_H
#define OT_SUPERVISOR_LINUX_WRITINGCALLS_H

#include <fcntl.h>
#include <seccomp.h>
#include <vector>

namespace ot {

enum class Effect { Open, OpenHow, Contents, Name, TwoNames, Bind, Connect };

struct WritingCall {
  const char *Name;
  Effect What;
  /// The argument with the path or address. Flags or a second path follow it.
  unsigned Argument;
  /// Whether a folder's descriptor comes before each path.
  bool HasFolder;
  int Number = seccomp_syscall_resolve_name(Name);
};

inline const WritingCall WritingCalls[] = {
    {"open", Effect::Open, 0, false},
    {"openat", Effect::Open, 1, true},
    {"openat2", Effect::OpenHow, 1, true},
    {"creat", Effect::Contents, 0, false},
    {"truncate", Effect::Contents, 0, false},
    {"unlink", Effect::Name, 0, false},
    {"unlinkat", Effect::Name, 1, true},
    {"mkdir", Effect::Name, 0, false},
    {"mkdirat", Effect::Name, 1, true},
    {"rmdir", Effect::Name, 0, false},
    {"mknod", Effect::Name, 0, false},
    {"mknodat", Effect::Name, 1, true},
    {"link", Effect::Name, 1, false},
    {"linkat", Effect::Name, 3, true},
    {"symlink", Effect::Name, 1, false},
    {"symlinkat", Effect::Name, 2, true},
    {"rename", Effect::TwoNames, 0, false},
    {"renameat", Effect::TwoNames, 1, true},
    {"renameat2", Effect::TwoNames, 1, true},
    {"bind", Effect::Bind, 1, false},
    {"connect", Effect::Connect, 1, false}};

inline constexpr unsigned WritingFlags[] = {O_WRONLY, O_RDWR, O_CREAT, O_TRUNC};

} // namespace ot

#endif
