#include "support/Status.h"

#include "overthrow/internal/exception_codes.h"

#include <fmt/format.h>

namespace ot {
namespace {

namespace protocol = __ot::protocol;

struct Crash {
  int Signal;
  const char *Name, *Description;
};

constexpr Crash Crashes[] = {
    {protocol::IllegalInstruction, "SIGILL", "Illegal instruction"},
    {protocol::Breakpoint, "SIGTRAP", "Trace/breakpoint trap"},
    {protocol::Abort, "SIGABRT", "Aborted"},
    {protocol::BadArithmetic, "SIGFPE", "Floating point exception"},
    {protocol::BadAccess, "SIGSEGV", "Segmentation fault"}};

std::string wordsFor(int Signal, const char *Crash::*Which) {
  for (const Crash &Each : Crashes)
    if (Each.Signal == Signal)
      return Each.*Which;
  return fmt::format("signal {}", Signal);
}

} // namespace

int signalOf(int Status) {
  const protocol::KnownException *Known = protocol::findException(Status);
  return Known ? Known->Signal : 0;
}

int exitCodeOf(int Status) { return Status; }

// There are no others.
bool isCrashSignal(int Signal) { return Signal; }

std::string signalName(int Signal) { return wordsFor(Signal, &Crash::Name); }
std::string describeSignal(int Signal) {
  return wordsFor(Signal, &Crash::Description);
}

} // namespace ot
