#include "commands/Foreground.h"

#include "support/Error.h"
#include "support/Files.h"
#include "support/Shell.h"
#include "support/Text.h"

namespace ot {

static std::string installedDebugger() {
  for (const char *Name : {"gdb", "lldb"})
    if (!findProgram(Name).empty())
      return Name;
  fail("--debugger needs gdb or lldb, and neither is on the PATH");
}

static std::vector<std::string> lldbSteps() {
  return {"breakpoint set -n __ot_failing_call", "run", "thread backtrace"};
}

static std::vector<std::string> gdbSteps() {
  std::vector<std::string> Steps{"set breakpoint pending on",
                                 "break __ot_failing_call", "run"};
  // Its command line has no loops; the runtime is never more frames deep.
  constexpr size_t RuntimeFrames = 8;
  Steps.insert(
      Steps.end(), RuntimeFrames,
      R"(eval "up-silently %d", (long)$pc != *(long *)&__ot_failing_frame)");
  Steps.insert(Steps.end(), {"backtrace", "frame"});
  return Steps;
}

std::vector<std::string>
underDebugger(const std::string &Debugger,
              const std::vector<std::string> &Command) {
  std::vector<std::string> Given;
  for (std::string_view Word : split(Debugger, ' '))
    if (!Word.empty())
      Given.emplace_back(Word);
  std::vector<std::string> Words{Given.empty() ? installedDebugger()
                                               : Given[0]};
  bool IsLldb = contains(fileName(Words[0]), "lldb");
  if (!IsLldb && !contains(fileName(Words[0]), "gdb"))
    fail("--debugger {}: it takes gdb or lldb", shellWord(Debugger));

  std::vector<std::string> Steps = IsLldb ? lldbSteps() : gdbSteps();
  if (!IsLldb)
    Words.emplace_back("-q");
  for (const std::string &Step : Steps)
    Words.insert(Words.end(), {IsLldb ? "-o" : "-ex", Step});
  if (!Given.empty())
    Words.insert(Words.end(), Given.begin() + 1, Given.end());
  Words.emplace_back(IsLldb ? "--" : "--args");
  Words.insert(Words.end(), Command.begin(), Command.end());
  return Words;
}

} // namespace ot
