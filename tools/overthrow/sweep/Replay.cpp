#include "sweep/Replay.h"

#include "support/Files.h"
#include "support/Text.h"
#include "trial/PointName.h"

#include <filesystem>

namespace ot {

std::string ownCommand() {
  static const std::string Word = [] {
    namespace fs = std::filesystem;
    std::error_code Ignored;
    fs::path Own = fs::read_symlink("/proc/self/exe", Ignored);
    return fs::equivalent(Own, findProgram("overthrow"), Ignored)
               ? "overthrow"
               : shellWord(Own.string());
  }();
  return Word;
}

std::string replayCommand(const protocol::Orders &Given,
                          const std::vector<std::string> &Command) {
  std::string Text = ownCommand() + " replay";
  if (Given.Task == protocol::Mode::Trial)
    Text += " --point " + pointName(Given.Target);
  if (Given.Persistent)
    Text += " --persistent";
  if (Given.IgnoreArguments)
    Text += " --ignore-arguments";
  return Text + " -- " + shellCommand(Command);
}

} // namespace ot
