// The target for the arguments of `overthrow replay`, one on each line.
#include "Targets.h"

#include "cli/CommandLine.h"
#include "commands/Commands.h"
#include "execution/TrialOptions.h"
#include "support/Text.h"

#include <algorithm>

namespace ot {

static std::string ReplayLine;

/// Takes the place of the library's, so that no command is ever run.
int replayCommand(const ReplayOptions &Options) {
  ReplayLine = replayCommand(Options.Config, Options);
  return ExitClean;
}

/// Empty if the arguments only ask for help.
static std::string replayLineOf(std::vector<std::string> Words) {
  std::vector<char *> Pointers(Words.size());
  std::transform(Words.begin(), Words.end(), Pointers.begin(),
                 [](std::string &Word) { return Word.data(); });
  ReplayLine.clear();
  dispatch(Pointers.size(), Pointers.data());
  return ReplayLine;
}

/// For the quoting that replay lines use. glibc's wordexp would end a word
/// after an empty pair of quotes, as no shell does.
static std::vector<std::string> splitAsShell(const std::string &Line) {
  std::vector<std::string> Words(1);
  bool IsQuoted = false;
  for (size_t I = 0; I < Line.size(); ++I)
    if (Line[I] == '\'')
      IsQuoted = !IsQuoted;
    else if (!IsQuoted && Line[I] == ' ')
      Words.emplace_back();
    else
      Words.back() += Line[!IsQuoted && Line[I] == '\\' ? ++I : I];
  require(!IsQuoted, "a replay line closes its quotes");
  return Words;
}

void fuzzReplay(const std::string &Input) {
  std::vector<std::string> Words = {"overthrow", "replay"};
  for (std::string_view Line : split(Input, '\n'))
    Words.emplace_back(Line.substr(0, Line.find('\0')));
  std::string Line = replayLineOf(Words);
  if (Line.empty())
    return;
  try {
    require(replayLineOf(splitAsShell(Line)) == Line,
            "a replay line means what it was made from");
  } catch (const std::runtime_error &Refusal) {
    require(false, Refusal.what());
  }
}

} // namespace ot
