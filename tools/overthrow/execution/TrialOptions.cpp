#include "execution/TrialOptions.h"

#include "support/Files.h"
#include "support/Shell.h"
#include "support/System.h"
#include "support/Text.h"
#include "trial/PointName.h"
#include "trial/RunStart.h"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>

namespace ot {

std::set<std::string> TrialOptions::comparedPaths() const {
  std::set<std::string> Paths;
  for (const std::string &Path : ComparedFiles)
    Paths.insert(
        std::filesystem::weakly_canonical(std::filesystem::absolute(Path))
            .generic_string());
  return Paths;
}

std::string ownCommand() {
  static const std::string Word = [] {
    namespace fs = std::filesystem;
    std::error_code Ignored;
    fs::path Own = ownExecutable();
    return fs::equivalent(Own, findProgram("overthrow"), Ignored)
               ? "overthrow"
               : shellWord(Own.string());
  }();
  return Word;
}

std::string typedOption(const char *Flag, const std::string &Value) {
  // By itself, this value would end the options.
  return fmt::format(" {}{}{}", Flag, Value == "--" ? '=' : ' ',
                     shellWord(Value));
}

std::string replayCommand(const protocol::RunConfig &Config,
                          const TrialOptions &Options,
                          const std::string &Selector,
                          const std::string &Process) {
  std::string Text = ownCommand() + " replay";
  if (!Process.empty())
    Text += typedOption("--process", Process);
  if (Config.Kind == protocol::Mode::Trial)
    Text += " --point " + chainName(Config.Schedule);
  if (Config.Persistent)
    Text += " --persistent";
  if (Config.Start.Seed)
    Text += " --start " + startName(Config.Start);
  if (Config.RunsOn)
    Text += " --run-on";
  else if (!Selector.empty())
    Text += " " + shellWord("--select=" + Selector);
  if (Config.IgnoreArguments && Process.empty())
    Text += " --ignore-arguments";
  return Text + trialArguments(Options);
}

std::string planArguments(const PlanChoice &Chosen) {
  std::string Text =
      Chosen.Path.empty() ? "" : typedOption("--plan", Chosen.Path);
  for (const std::string &Each : Chosen.ShortForms)
    Text += typedOption("--fail", Each);
  return Text;
}

std::string trialArguments(const TrialOptions &Options) {
  std::string Text = Options.Calls.options() + planArguments(Options.Planned);
  if (Options.AlsoFail != protocol::Libraries::None)
    Text += Options.AlsoFail == protocol::Libraries::All
                ? " --libraries all"
                : " --libraries others";
  // Rounded to zero, it would be refused.
  if (Options.Timeout)
    Text += fmt::format(" --timeout {:.3f}", std::max(*Options.Timeout, 0.001));
  for (auto [Flag, IsSet] :
       {std::pair(" --strict", Options.Strict),
        std::pair(" --ignore-output", Options.IgnoreOutput),
        std::pair(" --judge-all", Options.JudgeAll),
        std::pair(" --show-reachable", Options.ShowReachable),
        std::pair(" --include-tests", Options.IncludesTests),
        std::pair(" --no-sandbox", Options.NoSandbox)})
    Text += IsSet ? Flag : "";
  for (const std::string &Path : Options.ComparedFiles)
    Text += typedOption("--compare", Path);
  for (const std::string &Glob : Options.IgnoredFiles)
    Text += typedOption("--ignore-file", Glob);
  for (const std::string &Glob : Options.TestRules.Tests)
    Text += typedOption("--test-code", Glob);
  for (const std::string &Glob : Options.TestRules.Library)
    Text += typedOption("--library-code", Glob);
  if (!Options.JudgeCommand.empty())
    Text += typedOption("--judge", Options.JudgeCommand);
  return Text + " -- " + shellCommand(Options.Command);
}

} // namespace ot
