#include "support/ProcessTree.h"

#include "support/posix/Calls.h"

#include <algorithm>
#include <fcntl.h>
#include <unistd.h>

namespace ot {

std::vector<pid_t> descendantsOf(pid_t Root) {
  std::vector<pid_t> Found = childrenOf(Root);
  for (size_t I = 0; I < Found.size(); ++I)
    for (pid_t Child : childrenOf(Found[I]))
      Found.push_back(Child);
  return Found;
}

ProcessId ownProcessId() { return getpid(); }

std::vector<ProcessId> ownProcesses() {
  std::vector<ProcessId> All = descendantsOf(getpid());
  All.push_back(getpid());
  return All;
}

void closePrivateDescriptors(const std::vector<int> &Except) {
  for (int Number : openDescriptors())
    if (int Flags = fcntl(Number, F_GETFD);
        Flags >= 0 && (Flags & FD_CLOEXEC) &&
        !std::count(Except.begin(), Except.end(), Number))
      close(Number);
}

} // namespace ot
