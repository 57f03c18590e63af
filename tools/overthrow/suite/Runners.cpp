#include "suite/Runners.h"

#include "suite/BuildTargets.h"
#include "support/Files.h"
#include "support/ProcessTree.h"
#include "support/Shell.h"
#include "support/Subprocess.h"
#include "support/Text.h"

#include <fmt/format.h>
#include <nlohmann/json.hpp>
#include <regex>

namespace ot {

using Words = std::vector<std::string>;

/// A script's own name follows its interpreter's.
static bool isProgram(const Words &Command,
                      const std::vector<std::string_view> &Names) {
  return std::any_of(
      Command.begin(), Command.begin() + std::min<size_t>(Command.size(), 2),
      [&](const std::string &Each) { return isOneOf(fileName(Each), Names); });
}

bool isRunner(const Words &Command) {
  return isProgram(Command, {"ctest", "cmake", "make", "gmake", "meson",
                             "ninja", "lit", "llvm-lit", "lit.py"});
}

static Words startedIn(std::string_view Text) {
  constexpr size_t MaxLength = 500;
  static const std::regex Start(R"( +Start +\d+: (.*))");
  Words Names;
  for (std::string_view Line : split(Text, '\n'))
    if (std::cmatch Match;
        Line.size() < MaxLength &&
        std::regex_match(Line.begin(), Line.end(), Match, Start))
      Names.push_back(Match[1]);
  return Names;
}

Words announcedTests(const JobResult &Run) {
  return startedIn(Run.Out.whole().value_or(""));
}

/// The latest to start, which tells while CTest runs one at a time.
static std::string nameInCTest(const JobResult &SoFar) {
  Words Names = startedIn(SoFar.Out.ending(50));
  return Names.empty() ? "" : Names.back();
}

static std::string nameInMeson(const TestProcess &Process,
                               const Words &Started) {
  std::string List = folderWith(Process.Executable, "meson-info") +
                     "/meson-info/intro-tests.json";
  for (const auto &Test :
       nlohmann::json::parse(readFile(List).value_or(""), nullptr, false))
    if (Words Command = Test.is_object() ? Test.value("cmd", Words()) : Words();
        !Command.empty() && Command.size() <= Started.size() &&
        std::equal(Command.rbegin(), Command.rend(), Started.rbegin(),
                   [](const std::string &A, const std::string &B) {
                     return fileName(A) == fileName(B);
                   }))
      return Test.value("name", "");
  return "";
}

/// What the runner `Parent` calls the test that it has started as `Child`.
static std::string nameGivenBy(ProcessId Parent, ProcessId Child,
                               const TestProcess &Process,
                               const JobResult &SoFar) {
  Words Command = commandLineOf(Parent);
  if (isProgram(Command, {"ctest"}) && childrenOf(Parent).size() == 1)
    return nameInCTest(SoFar);
  if (isProgram(Command, {"meson"}))
    return nameInMeson(Process, commandLineOf(Child));
  // Automake's driver, and the script that lit makes of a test.
  auto Flag = std::find(Command.begin(), Command.end(), "--test-name");
  if (Command.end() - Flag > 1)
    return Flag[1];
  constexpr std::string_view Script = ".script";
  std::string Last(Command.empty() ? "" : fileName(Command.back()));
  return endsWith(Last, Script) ? Last.substr(0, Last.size() - Script.size())
                                : "";
}

std::string nameOfTest(const TestProcess &Process,
                       const std::vector<ProcessId> &Ancestors,
                       const JobResult &SoFar) {
  ProcessId Child = Process.Pid;
  for (auto Each = Ancestors.rbegin(); Each != Ancestors.rend();
       Child = *Each++)
    if (std::string Name = nameGivenBy(*Each, Child, Process, SoFar);
        !Name.empty()) {
      // A script may run many programs.
      std::string Program(fileName(Process.Executable));
      return Child == Process.Pid || contains(Program, fileName(Name))
                 ? Name
                 : fmt::format("{} ({})", Name, Program);
    }
  constexpr size_t Longest = 80;
  Words Short = Process.Command;
  for (std::string &Word : Short)
    Word = fileName(Word);
  return shellCommand(Short).substr(0, Longest);
}

std::string describeFailedTests(const JobResult &Run) {
  // As CTest, Automake, Meson and lit say it.
  static const std::regex Failure(
      R"(\t +\d+ - (.*) \((?!Skipped|Disabled)[^()]*\).*|(?:FAIL|ERROR|XPASS): (.*?)(?: \(\d+ of \d+\))?| *\d+/\d+ (.*?) +(?:FAIL|ERROR|TIMEOUT|UNEXPECTEDPASS) .*)");
  constexpr size_t MaxLength = 500;
  Words Names;
  std::string Text = Run.Out.whole().value_or(Run.Out.head());
  for (std::string_view Line : split(Text, '\n'))
    if (std::cmatch Match;
        Line.size() < MaxLength &&
        std::regex_match(Line.begin(), Line.end(), Match, Failure))
      if (std::string Name = Match.str(1) + Match.str(2) + Match.str(3);
          !std::count(Names.begin(), Names.end(), Name))
        Names.push_back(Name);
  if (Names.empty())
    return fmt::format(
        "the suite ends with status {}, so some tests may have stopped early",
        statusOf(Run.Ended.Status));
  return fmt::format("{} not pass, and may have stopped early: {}",
                     counted(Names.size(), "test") +
                         (Names.size() == 1 ? " does" : " do"),
                     listed(Names, 20));
}

std::string regexFor(const Words &Names) {
  static const std::regex Special(R"([\^$.\[\]*+?()|\\])");
  std::string Text;
  for (const std::string &Name : Names)
    Text += (Text.empty() ? "^" : "|^") +
            std::regex_replace(Name, Special, R"(\$&)") + "$";
  return Text;
}

Words narrowTo(Words Command, const Words &Tests) {
  if (fileName(Command[0]) == "ctest")
    Command.insert(Command.end(), {"-R", regexFor(Tests)});
  return Command;
}

} // namespace ot
