// The reaper's side of WriteWatch.h.
#include "supervisor/WriteWatch.h"

#include "supervisor/Messages.h"
#include "supervisor/linux/WritingCalls.h"
#include "support/Error.h"
#include "support/Files.h"

#include <linux/filter.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

namespace ot {

static bool addRules(scmp_filter_ctx Rules, const WritingCall &Call) {
  // Not every architecture has every call.
  if (Call.Number < 0)
    return true;
  if (Call.What != Effect::Open)
    return seccomp_rule_add(Rules, SCMP_ACT_NOTIFY, Call.Number, 0) == 0;
  for (unsigned Flag : WritingFlags) {
    scmp_arg_cmp HasFlag{Call.Argument + 1, SCMP_CMP_MASKED_EQ, Flag, Flag};
    if (seccomp_rule_add_array(Rules, SCMP_ACT_NOTIFY, Call.Number, 1,
                               &HasFlag) != 0)
      return false;
  }
  return true;
}

WriteFilter::WriteFilter() {
  // Level 6, Linux 5.7, is the first that implies that a held call can go on.
  if (seccomp_api_get() < 6)
    return;
  std::unique_ptr<void, void (*)(void *)> Rules(seccomp_init(SCMP_ACT_ALLOW),
                                                seccomp_release);
  if (!Rules || seccomp_attr_set(Rules.get(), SCMP_FLTATR_ACT_BADARCH,
                                 SCMP_ACT_ALLOW) != 0)
    return;
  for (const WritingCall &Each : WritingCalls)
    if (!addRules(Rules.get(), Each))
      return;
  Descriptor File(memfd_create("filter", MFD_CLOEXEC));
  if (File && seccomp_export_bpf(Rules.get(), File.get()) == 0)
    Program =
        readFile(fmt::format("/proc/self/fd/{}", File.get())).value_or("");
}

bool WriteFilter::install(int Watcher) {
  if (Program.empty())
    return true;
  sock_fprog Filter{static_cast<uint16_t>(Program.size() / sizeof(sock_filter)),
                    reinterpret_cast<sock_filter *>(Program.data())};
  auto Load = [&](unsigned Flags) -> int {
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                   Flags | SECCOMP_FILTER_FLAG_NEW_LISTENER |
                       SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                   &Filter);
  };
  // WAIT_KILLABLE_RECV, of Linux 5.19: signals leave a call that is being read.
  unsigned Flags = 1U << 5;
  int Number = Load(Flags);
  if (Number < 0 && errno == EINVAL)
    Number = Load(Flags = 0);
  if (Number < 0 && errno == EACCES &&
      prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0)
    Number = Load(Flags);
  Listener[0] = Number;
  return Number < 0 || sendMessage(Watcher, "", 1, Listener);
}

} // namespace ot
