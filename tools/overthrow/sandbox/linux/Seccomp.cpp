// Holds system calls through seccomp's user notification, which needs no
// privilege and reaches every descendant.
#include "overthrow/protocol.h"
#include "sandbox/linux/CallReader.h"
#include "supervisor/posix/Messages.h"
#include "support/Error.h"
#include "support/Files.h"

#include <cstring>
#include <fcntl.h>
#include <linux/filter.h>
#include <memory>
#include <sys/file.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/syscall.h>

namespace ot {

using __ot::protocol::UnwatchedCall;
using Conditions = std::vector<scmp_arg_cmp>;

// The kernel's names, which the headers of a system with glibc 2.28 lack.
constexpr unsigned FilterFlagNewListener = 1U << 3;
constexpr unsigned FilterFlagWaitKillableRecv = 1U << 5;
constexpr unsigned UserNotifFlagContinue = 1;
constexpr unsigned UserNotifSyncWakeUp = 1;
constexpr auto NotifRecv = _IOWR('!', 0, seccomp_notif);
constexpr auto NotifSend = _IOWR('!', 1, seccomp_notif_resp);
// With the direction that every kernel takes: Linux 5.9 corrected it.
constexpr auto NotifIdValid = _IOR('!', 2, uint64_t);
constexpr auto NotifSetFlags = _IOW('!', 4, uint64_t);

static scmp_arg_cmp masked(unsigned Argument, uint32_t Mask, uint32_t Value) {
  return {Argument, SCMP_CMP_MASKED_EQ, Mask, Value};
}

/// The call is held if all the conditions of any one list hold.
static std::vector<Conditions> whenHeld(const CallKind &Call, bool AlsoReads) {
  std::string_view Name = Call.Name;
  auto Opens = [&](int Flag) {
    return Conditions{masked(Call.Flags, Flag | UnwatchedCall, Flag)};
  };
  if (Call.Does == Effect::Open)
    return AlsoReads ? std::vector<Conditions>{Opens(0)}
                     : std::vector{Opens(O_WRONLY), Opens(O_RDWR),
                                   Opens(O_CREAT), Opens(O_TRUNC)};
  // With these two, a file that was opened for appending is written elsewhere.
  if (Name == "mmap")
    return {
        {masked(3, MAP_SHARED | MAP_ANONYMOUS | UnwatchedCall, MAP_SHARED)}};
  if (Name == "fcntl")
    return {{masked(1, ~0U, F_SETFL), masked(2, O_APPEND, 0)}};
  if (Name == "flock")
    return {{masked(1, LOCK_EX | LOCK_NB, LOCK_EX | LOCK_NB),
             {2, SCMP_CMP_NE, UnwatchedCall, 0}}};
  if (Name == "madvise")
    return {{masked(2, ~0U, MADV_WIPEONFORK)}, {masked(2, ~0U, MADV_DONTFORK)}};
  if (Name == "sendto")
    return {{{Call.Argument, SCMP_CMP_NE, 0, 0}}};
  if (Name == "sendmsg")
    return {{masked(2, UnwatchedCall, 0)}};
  return {{}};
}

static std::string compileFilter(bool AlsoReads) {
  std::unique_ptr<void, void (*)(void *)> Rules(seccomp_init(SCMP_ACT_ALLOW),
                                                seccomp_release);
  auto Add = [&](uint32_t Action, int Number, const Conditions &When) {
    if (int Error = seccomp_rule_add_array(Rules.get(), Action, Number,
                                           When.size(), When.data()))
      fail("seccomp refuses a rule: {}", strerror(-Error));
  };
  seccomp_attr_set(Rules.get(), SCMP_FLTATR_ACT_BADARCH, SCMP_ACT_NOTIFY);
  for (const CallKind &Each : heldCallKinds())
    if (Each.Number >= 0)
      for (const Conditions &When : whenHeld(Each, AlsoReads))
        Add(SCMP_ACT_NOTIFY, Each.Number, When);
  // These would change files unseen, and programs have to do without them on
  // older kernels: io_uring_setup, fchmodat2, setxattrat and removexattrat.
  for (int Number : {425, 452, 463, 466})
    Add(SCMP_ACT_ERRNO(ENOSYS), Number, {});
  // The arguments of a process that cannot be dumped cannot be read.
  Add(SCMP_ACT_ERRNO(0), SYS_prctl,
      {masked(0, ~0U, PR_SET_DUMPABLE), masked(1, ~0U, 0)});
  Descriptor File(memfd_create("filter", MFD_CLOEXEC));
  seccomp_export_bpf(Rules.get(), File.get());
  return readFile(fmt::format("/proc/self/fd/{}", File.get())).value_or("");
}

void holdOwnCalls(bool AlsoReads, int Socket) {
  // Level 6, Linux 5.7, is the first that implies that a held call can go on.
  if (seccomp_api_get() < 6)
    fail("seccomp is blocked, or lacks the user notification of Linux 5.7");
  std::string Program = compileFilter(AlsoReads);
  sock_fprog Filter{static_cast<uint16_t>(Program.size() / sizeof(sock_filter)),
                    reinterpret_cast<sock_filter *>(Program.data())};
  auto Load = [&](unsigned Flags) -> int {
    return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER,
                   Flags | FilterFlagNewListener |
                       SECCOMP_FILTER_FLAG_SPEC_ALLOW,
                   &Filter);
  };
  // Since Linux 5.19, signals can leave a call alone while it is being read.
  unsigned Flags = FilterFlagWaitKillableRecv;
  int Number = Load(Flags);
  if (Number < 0 && errno == EINVAL)
    Number = Load(Flags = 0);
  if (Number < 0 && errno == EACCES &&
      prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) == 0)
    Number = Load(Flags);
  if (Number < 0 && errno == EBUSY)
    fail("another supervisor already holds this process's system calls");
  if (Number < 0)
    failWithErrno("it refuses seccomp user notification");
  Descriptor Listener(Number);
  // Since Linux 6.6, both sides can stay on one processor.
  ioctl(Number, NotifSetFlags, UserNotifSyncWakeUp);
  sendMessage(Socket, "", 1, {Number}, UnwatchedCall);
}

void answerCall(int Listener,
                const std::function<CallAnswer(const HeldCall &)> &Decide) {
  seccomp_notif Held{};
  if (ioctl(Listener, NotifRecv, &Held) != 0)
    return;
  HeldCall Call = readCall(Held);
  // If the caller has gone, what was read may be another's.
  if (ioctl(Listener, NotifIdValid, &Held.id) != 0 && errno == ENOENT)
    return;
  CallAnswer Answer = Call.What == Action::None ? std::nullopt : Decide(Call);
  seccomp_notif_resp Reply{Held.id, std::max(-Answer.value_or(0), 0),
                           std::min(-Answer.value_or(0), 0),
                           Answer ? 0U : UserNotifFlagContinue};
  ioctl(Listener, NotifSend, &Reply);
}

} // namespace ot
