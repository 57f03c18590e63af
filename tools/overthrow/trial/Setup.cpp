#include "trial/Setup.h"

#include "support/Error.h"
#include "support/Files.h"
#include "support/Status.h"
#include "support/Text.h"
#include "symbols/ObjectFile.h"
#include "trial/Emulator.h"

#include <algorithm>
#include <cstring>
#include <set>

namespace ot {

std::string describeEnding(const Observation &Run) {
  int Status = Run.Ended.Status;
  std::string Text =
      signalOf(Status)
          ? fmt::format("died of signal {} ({})", signalOf(Status),
                        describeSignal(signalOf(Status)))
          : fmt::format("exited with status {}", exitCodeOf(Status));
  for (const auto &[Stream, Name] :
       {std::pair(&Run.Out, "output"), std::pair(&Run.Err, "error output")}) {
    std::string Ending = Stream->ending(20);
    if (Ending.empty())
      continue;
    Text += fmt::format("\nthe end of its {}:", Name);
    for (std::string_view Line : split(Ending, '\n'))
      Text += "\n  > " + printable(Line);
  }
  return Text;
}

void requireInstrumented(const Observation &Run,
                         const std::vector<std::string> &Command) {
  if (!Run.Facts.Processes.empty())
    return;
  const std::string &Program = programName(Command);
  if (!startsEmulator(Command) && needsEmulator(programOf(Command)))
    fail<NothingToSweep>("'{0}' is a program for Windows; run it as: wine {0}",
                         Program);
  // The low byte of the loader's status.
  constexpr int MissingDll = 0x35;
  if (runsWindowsPrograms(Command) &&
      (exitCodeOf(Run.Ended.Status) & 0xff) == MissingDll)
    fail<NothingToSweep>(
        "'{}' does not start, as a DLL that it needs is missing", Program);
  fail<NothingToSweep>(
      "'{}' is not instrumented, and started no program that is. Compile and "
      "link it with overthrow-cc or overthrow-c++.{}",
      Program, Run.Ended.Status ? "\nIt " + describeEnding(Run) : "");
}

std::vector<std::string> buildNotes(const Log &Facts) {
  std::set<std::string> Notes;
  std::map<std::string, protocol::Backstop> Programs;
  for (const ProcessLog &Process : Facts.Processes)
    Programs.emplace(Process.Executable, Process.Accounts);
  for (const auto &[Path, Accounts] : Programs) {
    auto Note = [&, Name = fileName(Path)](const char *Text) {
      Notes.insert(fmt::format(fmt::runtime(Text), Name));
    };
    ObjectFile Program(Path);
    if (Accounts == protocol::Backstop::Inactive)
      Note("the backstop is inactive in {}, so leaks are not checked, nor are "
           "bad frees or unset memory, and allocations inside libraries may "
           "not be failed: it has a malloc of its own, hides its symbols, runs "
           "under Valgrind or on macOS, or was linked statically with mocks of "
           "malloc or without "
           "overthrow-cc");
    if (Program.hidesHooks())
      Note("{} hides Overthrow's symbols, so no call in its shared libraries "
           "is failed; link it without --exclude-libs or a version script that "
           "makes them local");
    if (Accounts == protocol::Backstop::Sanitizer &&
        !Program.hasAddressSanitizer())
      Note("a sanitizer owns the heap of {}, so bad frees and unset memory are "
           "not checked; of the sanitizers' reports, only those of "
           "AddressSanitizer and UndefinedBehaviorSanitizer become findings");
    if (Program.usesMusl())
      Note("{} uses musl, so stacks end inside the C library, and leaks are "
           "not checked after an uninstrumented library calls exit");
  }
  for (const auto &[Key, Each] : Facts.Modules)
    if (Each.Instrumented && !Programs.count(Each.Path) &&
        ObjectFile(Each.Path).hidesOperatorNew())
      Notes.insert(fmt::format("{} is stripped and has a C++ library of its "
                               "own, so allocations inside that are not failed",
                               fileName(Each.Path)));
  return {Notes.begin(), Notes.end()};
}

std::vector<std::string> cleanRunNotes(const Observation &Run) {
  std::vector<std::string> Notes = buildNotes(Run.Facts);
  constexpr std::string_view Warning = "overthrow: warning: ignoring";
  for (std::string_view Line : split(Run.Err.head(), '\n'))
    if (startsWith(Line, Warning) && contains(Line, "OT_OPTIONS"))
      Notes.emplace_back(Line.substr(Line.find("ignoring")));
  const std::vector<ProcessLog> &Processes = Run.Facts.Processes;
  if (std::none_of(Processes.begin(), Processes.end(),
                   [](const ProcessLog &Each) {
                     return Each.Checked || !Each.Signals.empty();
                   }))
    Notes.emplace_back(
        "leaks are not checked, as the program ends unseen: by exec, a signal, "
        "or a call of _exit that is not instrumented");

  return Notes;
}

} // namespace ot
