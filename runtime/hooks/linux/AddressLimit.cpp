// A test that sets RLIMIT_AS means to limit its own addresses, and not the
// runtime's. This member of the archive is linked only into programs that do.
#include "channel/Channel.h"
#include "support/Compiler.h"

#include <algorithm>
#include <sys/resource.h>
#include <sys/syscall.h>
#include <unistd.h>
#include <utility>

namespace __ot {

static int setLimit(int Resource, const void *Wanted) {
  // For the accounts, the quarantine and the checks at the end.
  constexpr rlim_t OtherStorage = 32 << 20;
  rlimit Limit = *static_cast<const rlimit *>(Wanted), Old{};
  // It must not start the runtime: sanitizers call it as they start themselves.
  if (Resource == RLIMIT_AS && hasChannel() && getrlimit(RLIMIT_AS, &Old) == 0)
    for (auto [New, Was] : {std::pair(&Limit.rlim_cur, Old.rlim_cur),
                            {&Limit.rlim_max, Old.rlim_max}})
      // One that getrlimit gave has its share already.
      if (*New != Was && *New < Old.rlim_max)
        *New = std::min(*New + sizeof(protocol::ChannelLayout) + OtherStorage,
                        std::max(*New, Old.rlim_max));
  return syscall(SYS_prlimit64, 0L, Resource, &Limit, nullptr);
}

extern "C" {
OT_WEAK OT_EXPORT int limitAddresses(int Resource,
                                     const void *Wanted) __asm__("setrlimit");
OT_WEAK OT_EXPORT int
limitAddresses64(int Resource, const void *Wanted) __asm__("setrlimit64");
int limitAddresses(int Resource, const void *Wanted) {
  return setLimit(Resource, Wanted);
}
int limitAddresses64(int Resource, const void *Wanted) {
  return setLimit(Resource, Wanted);
}
}

} // namespace __ot
