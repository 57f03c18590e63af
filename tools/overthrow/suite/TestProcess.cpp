#include "suite/TestProcess.h"

#include "overthrow/hash.h"

#include "governor/Budget.h"
#include "support/Files.h"
#include "support/Shell.h"
#include "support/Text.h"
#include "trial/Variables.h"

#include <filesystem>
#include <fmt/format.h>

namespace ot {

namespace fs = std::filesystem;
using protocol::Setting;

/// A suite may run its programs under Valgrind, which a sweep does better
/// without.
static void leaveValgrind(Environment &Variables) {
  const char *Preloaded = Variables.get("LD_PRELOAD");
  if (!Preloaded || !contains(Preloaded, "vgpreload"))
    return;
  std::string Others;
  for (std::string_view Each : split(Preloaded, ':'))
    if (!contains(Each, "vgpreload"))
      Others += (Others.empty() ? "" : ":") + std::string(Each);
  Others.empty() ? Variables.unset("LD_PRELOAD")
                 : Variables.set("LD_PRELOAD", Others);
}

TestProcess::TestProcess(const ProcessLog &Facts)
    : Pid(Facts.Pid), Executable(Facts.Executable) {
  std::vector<std::string> Entries;
  for (const auto &Each : Facts.Settings)
    if (Each.What == Setting::Folder)
      Folder = Each.Where.Text;
    else
      (Each.What == Setting::Argument ? Command : Entries)
          .push_back(Each.Where.Text);
  Variables = Environment(std::move(Entries));
  leaveValgrind(Variables);
  // The sweep gathers the profiles itself.
  if (const char *Profile = getenv("LLVM_PROFILE_FILE"))
    Variables.set("LLVM_PROFILE_FILE", Profile);
  Command.resize(std::max<size_t>(Command.size(), 1));
  // A program may go by the name of a link to it.
  if (std::error_code Ignored;
      !contains(Command[0], "/") ||
      !fs::equivalent(fs::path(Folder) / Command[0], Executable, Ignored))
    Command[0] = Executable;
}

uint64_t TestProcess::key() const {
  // A build may be resumed in another folder.
  std::string Text(fileName(Executable));
  for (size_t I = 1; I < Command.size(); ++I)
    Text += '\0' + std::string(fileName(Command[I]));
  return __ot::hashBytes(Text.data(), Text.size());
}

/// What shells, runners and the sweep itself set, and no test depends on.
static bool isNoise(std::string_view Name) {
  return startsWith(Name, "MAKE") || startsWith(Name, "OVERTHROW") ||
         isOneOf(Name,
                 {"_", "PWD", "OLDPWD", "SHLVL", "MFLAGS", "MALLOC_PERTURB_",
                  "CTEST_INTERACTIVE_DEBUG_MODE", "LLVM_PROFILE_FILE",
                  "GLIBCPP_FORCE_NEW", "GLIBCXX_FORCE_NEW", TargetVariable,
                  EngineVariable, protocol::ChannelVariable});
}

std::string TestProcess::enterFolder() const {
  return Folder == startFolder() ? "" : "cd " + shellWord(Folder) + " && ";
}

std::string TestProcess::setVariables() const {
  Environment Usual = trialEnvironment();
  std::string Changes;
  size_t Removed = 0;
  for (const std::string &Entry : Usual.entries())
    if (std::string Name = Entry.substr(0, Entry.find('='));
        !Variables.get(Name) && !isNoise(Name)) {
      Changes += "-u " + shellWord(Name) + " ";
      ++Removed;
    }
  bool IsCleared = 2 * Removed > Usual.entries().size();
  if (IsCleared)
    Changes = "-i ";
  for (const std::string &Entry : Variables.entries())
    if (!isNoise(Entry.substr(0, Entry.find('='))) &&
        (IsCleared ||
         !std::count(Usual.entries().begin(), Usual.entries().end(), Entry)))
      Changes += shellWord(Entry) + " ";
  return Changes.empty() ? "" : "env " + Changes;
}

uint64_t LaunchCounter::identify(const TestProcess &Next) {
  uint64_t Key = Next.key();
  return __ot::mixHash(Key, ++ByKey[Key]);
}

std::string LaunchCounter::nameOf(const TestProcess &Next) {
  std::string Name(fileName(Next.Executable));
  return fmt::format("{}:{}", Name, ++ByProgram[Name]);
}

} // namespace ot
