// The target for the arguments of `overthrow replay`, one on each line.
#include "Targets.h"

#include "cli/CommandLine.h"
#include "commands/Commands.h"
#include "support/Text.h"
#include "sweep/Replay.h"

#include <algorithm>
#include <wordexp.h>

namespace ot {

static std::string ReplayLine;

/// Takes the place of the library's, so that no command is ever run.
int replayCommand(const ReplayOptions &Options) {
  ReplayLine = replayCommand(Options.Given, Options);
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

static std::vector<std::string> splitAsShell(const std::string &Line) {
  wordexp_t Split;
  require(wordexp(Line.c_str(), &Split, WRDE_NOCMD) == 0,
          "a shell reads a replay line");
  std::vector<std::string> Words(Split.we_wordv,
                                 Split.we_wordv + Split.we_wordc);
  wordfree(&Split);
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
