// Holding another process's calls takes privileges here, so no sandbox starts,
// and nothing but the first two of these is ever called.
#include "sandbox/Platform.h"
#include "support/Error.h"

namespace ot {

void holdOwnCalls(bool, int) {
  fail("macOS cannot hold a program's system calls");
}
Descriptor enterPrivateView(const std::vector<std::string> &, bool) {
  fail("macOS has no private views");
}

void answerCall(int, const std::function<CallAnswer(const HeldCall &)> &) {
  abort();
}
bool createIpcObject(pid_t, IpcObject &) { return false; }
void removeIpcObject(const IpcObject &) {}
pid_t processOf(pid_t) { abort(); }
bool reachesOutside(pid_t, pid_t, pid_t) { abort(); }
bool isCommandsPort(pid_t, const std::string &, bool) { abort(); }
void awaitEndOfCall(pid_t) { abort(); }
uint64_t birthTime(const std::string &) { abort(); }
bool holdsOpen(pid_t, const struct stat &) { abort(); }
bool handlesProbes(pid_t) { abort(); }
void requestStack(pid_t, uint64_t) { abort(); }
ExtendedAttributes readExtendedAttributes(const std::string &) { abort(); }
void writeExtendedAttributes(const std::string &, const ExtendedAttributes &) {
  abort();
}
timespec modificationTime(const struct stat &) { abort(); }
bool exchangeFiles(const std::string &, const std::string &) { abort(); }
Descriptor pinFile(const std::string &) { abort(); }
bool linkPinnedFile(int, const std::string &) { abort(); }

} // namespace ot
