// Serves a copy's system calls. It lets through only what stays inside the
// process, and the changes to files that the sandbox can undo.
#ifndef OT_PLATFORM_LINUX_COPYCALLS_H
#define OT_PLATFORM_LINUX_COPYCALLS_H

#include "platform/Copying.h"

#include <cerrno>
#include <ucontext.h>
#include <unistd.h>

namespace __ot {

struct Request {
  long Number;
  long Arguments[6];

  template <typename T> T *pointer(unsigned Index) const {
    return reinterpret_cast<T *>(Arguments[Index]);
  }
  long perform() const {
    const long *A = Arguments;
    long Result = syscall(Number, A[0], A[1], A[2], A[3], A[4], A[5]);
    return Result == -1 ? -errno : Result;
  }
};

/// Set before the first call is served.
extern OT_HIDDEN Confinement CopyRules;

/// Returns what the kernel would, or stops the copy. `Context` is that of the
/// signal which brought the call.
long serveCall(const Request &Call, ucontext_t &Context);

} // namespace __ot

#endif
