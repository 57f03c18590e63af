#include "support/Status.h"

#include "support/windows/Win32.h"

#include <algorithm>
#include <fmt/format.h>

namespace ot {
namespace {

struct Crash {
  int Signal;
  const char *Name, *Description;
  std::vector<DWORD> Codes;
};

// These two are not in windows.h.
constexpr DWORD HeapCorruption = 0xC0000374, FastFailure = 0xC0000409;

const Crash Crashes[] = {
    {4,
     "SIGILL",
     "Illegal instruction",
     {EXCEPTION_ILLEGAL_INSTRUCTION, EXCEPTION_PRIV_INSTRUCTION}},
    {5, "SIGTRAP", "Trace/breakpoint trap", {EXCEPTION_BREAKPOINT}},
    {6, "SIGABRT", "Aborted", {HeapCorruption, FastFailure}},
    {8,
     "SIGFPE",
     "Floating point exception",
     {EXCEPTION_INT_DIVIDE_BY_ZERO, EXCEPTION_INT_OVERFLOW}},
    {11,
     "SIGSEGV",
     "Segmentation fault",
     {EXCEPTION_ACCESS_VIOLATION, EXCEPTION_STACK_OVERFLOW,
      EXCEPTION_IN_PAGE_ERROR}}};

std::string wordsFor(int Signal, const char *Crash::*Which) {
  for (const Crash &Each : Crashes)
    if (Each.Signal == Signal)
      return Each.*Which;
  return fmt::format("signal {}", Signal);
}

} // namespace

int signalOf(int Status) {
  for (const Crash &Each : Crashes)
    if (std::count(Each.Codes.begin(), Each.Codes.end(), Status))
      return Each.Signal;
  return 0;
}

int exitCodeOf(int Status) { return Status; }

// There are no others.
bool isCrashSignal(int Signal) { return Signal; }

std::string signalName(int Signal) { return wordsFor(Signal, &Crash::Name); }
std::string describeSignal(int Signal) {
  return wordsFor(Signal, &Crash::Description);
}

} // namespace ot
