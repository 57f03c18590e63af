#include "support/Status.h"

#include "overthrow/internal/crash_signals.h"

#include <algorithm>
#include <csignal>
#include <cstring>
#include <fmt/format.h>
#include <map>
#include <sys/wait.h>

namespace ot {

int signalOf(int Status) { return WIFSIGNALED(Status) ? WTERMSIG(Status) : 0; }
int exitCodeOf(int Status) { return WEXITSTATUS(Status); }

bool isCrashSignal(int Signal) {
  using __ot::protocol::CrashSignals;
  return std::count(std::begin(CrashSignals), std::end(CrashSignals), Signal);
}

std::string signalName(int Signal) {
  static const std::map<int, const char *> Names = {
      {SIGSEGV, "SIGSEGV"}, {SIGBUS, "SIGBUS"},   {SIGILL, "SIGILL"},
      {SIGFPE, "SIGFPE"},   {SIGABRT, "SIGABRT"}, {SIGTRAP, "SIGTRAP"},
      {SIGSYS, "SIGSYS"},   {SIGKILL, "SIGKILL"}, {SIGTERM, "SIGTERM"},
      {SIGPIPE, "SIGPIPE"}, {SIGALRM, "SIGALRM"}};
  auto Known = Names.find(Signal);
  return Known != Names.end() ? Known->second
                              : fmt::format("signal {}", Signal);
}

std::string describeSignal(int Signal) { return strsignal(Signal); }

} // namespace ot
