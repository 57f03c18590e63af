// Text for the system's shell: sh, or cmd.exe on Windows.
#ifndef OT_SUPPORT_SHELL_H
#define OT_SUPPORT_SHELL_H

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ot {

std::string shellWord(std::string_view Word);

inline std::string shellCommand(const std::vector<std::string> &Words) {
  std::string Command;
  for (const std::string &Word : Words)
    Command += (Command.empty() ? "" : " ") + shellWord(Word);
  return Command;
}

/// What may follow a command on its line.
std::string shellComment(std::string_view Text);
/// A command that prints the bytes, if the shell has one.
std::optional<std::string> shellPrinting(std::string_view Bytes);

/// The command that has the shell run the text.
std::vector<std::string> inShell(const std::string &Text);

} // namespace ot

#endif
