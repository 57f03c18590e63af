#include "platform/linux/IdleThreads.h"

#include "platform/Copying.h"
#include "platform/linux/PrivateSignal.h"

#include <cstdio>
#include <cstdlib>
#include <fcntl.h>
#include <linux/futex.h>
#include <sys/syscall.h>
#include <unistd.h>

namespace __ot {

static Array<IdleThread> Idle;

template <size_t Size>
static bool readTaskFile(long Id, const char *Name, char (&Text)[Size]) {
  snprintf(Text, Size, "/proc/self/task/%ld/%s", Id, Name);
  int File = open(Text, O_RDONLY | O_CLOEXEC);
  if (File < 0)
    return false;
  ssize_t Read = read(File, Text, Size - 1);
  close(File);
  if (Read > 0)
    Text[Read] = '\0';
  return Read > 0;
}

/// Fills in what the kernel says of the thread, if it is idle.
static bool readWait(IdleThread &Thread) {
  char Text[4096];
  if (!readTaskFile(Thread.Id, "syscall", Text))
    return false;
  // The call's number, its six arguments and the stack pointer.
  unsigned long Words[8];
  char *Rest = Text;
  for (unsigned long &Each : Words)
    Each = strtoul(Rest, &Rest, 0);
  int Operation = static_cast<int>(Words[2]) & FUTEX_CMD_MASK;
  if (Words[0] != SYS_futex || !(Words[2] & FUTEX_PRIVATE_FLAG) || Words[4] ||
      (Operation != FUTEX_WAIT && Operation != FUTEX_WAIT_BITSET))
    return false;
  constexpr uintptr_t RedZone = 128;
  Thread.NotAwaited = ~Words[1];
  Thread.Stack.Begin = Words[7] - RedZone;
  constexpr char Label[] = "\nvoluntary_ctxt_switches:";
  const char *Line =
      readTaskFile(Thread.Id, "status", Text) ? strstr(Text, Label) : nullptr;
  if (Line)
    Thread.Switches = strtoull(Line + strlen(Label), nullptr, 10);
  return Line;
}

bool findIdleThreads() {
  Idle.clear();
  if (isSingleThreaded())
    return true;
  bool AreIdle = true;
  auto Add = [&](int Id) {
    IdleThread Thread{Id, 0, {}, 0};
    // The end of any other thread than the first is not the program's end.
    AreIdle =
        AreIdle && Id != getpid() && readWait(Thread) && Idle.push(Thread);
  };
  if (!visitOtherThreads(Add) || !AreIdle)
    return false;
  // One that was looked at late may have woken or started another before that.
  size_t Count = 0;
  AreIdle = visitOtherThreads([&](int) { ++Count; });
  AreIdle &= Count == Idle.size();
  for (const IdleThread &Before : Idle)
    if (IdleThread Now = Before;
        !readWait(Now) || Now.Switches != Before.Switches)
      return false;
  if (Idle.size())
    visitWritableMappings([](Range Span, MappingUse Use) {
      for (IdleThread &Each : Idle)
        if (Use == MappingUse::Stack && Span.contains(Each.Stack.Begin))
          Each.Stack.End = Span.End;
    });
  for (const IdleThread &Each : Idle)
    AreIdle &= Each.Stack.End != 0;
  return AreIdle;
}

const Array<IdleThread> &absentThreads() {
  static constexpr Array<IdleThread> None;
  return isCopy() ? Idle : None;
}

} // namespace __ot
