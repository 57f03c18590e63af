#include "commands/Debugger.h"

#include "support/Error.h"
#include "support/Files.h"
#include "support/Text.h"

namespace ot {

static std::string installedDebugger() {
  for (const char *Name : {"gdb", "lldb"})
    if (!findProgram(Name).empty())
      return Name;
  fail("--debugger needs gdb or lldb, and neither is on the PATH");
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

  if (IsLldb)
    Words.insert(Words.end(),
                 {"-o", "breakpoint set -n __ot_failing_call", "-o", "run",
                  "-o", "frame select -r 1", "-o", "thread backtrace"});
  else
    Words.insert(Words.end(), {"-q", "-ex", "set breakpoint pending on", "-ex",
                               "break __ot_failing_call", "-ex", "run", "-ex",
                               "up-silently", "-ex", "up", "-ex", "backtrace"});
  if (!Given.empty())
    Words.insert(Words.end(), Given.begin() + 1, Given.end());
  Words.emplace_back(IsLldb ? "--" : "--args");
  Words.insert(Words.end(), Command.begin(), Command.end());
  return Words;
}

} // namespace ot
