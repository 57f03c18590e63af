#ifndef OT_SUPPORT_TEXT_H
#define OT_SUPPORT_TEXT_H

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace ot {

inline bool startsWith(std::string_view Text, std::string_view Prefix) {
  return Text.substr(0, Prefix.size()) == Prefix;
}

inline bool endsWith(std::string_view Text, std::string_view Suffix) {
  return Text.size() >= Suffix.size() &&
         Text.substr(Text.size() - Suffix.size()) == Suffix;
}

inline bool contains(std::string_view Text, std::string_view Part) {
  return Text.find(Part) != std::string_view::npos;
}

inline bool isOneOf(std::string_view Text,
                    const std::vector<std::string_view> &Choices) {
  return std::find(Choices.begin(), Choices.end(), Text) != Choices.end();
}

std::string_view trim(std::string_view Text);
std::string lowercase(std::string_view Text);
std::string withoutDigits(std::string Text);
std::vector<std::string_view> split(std::string_view Text, char Separator);
/// The whole text must be digits.
std::optional<uint64_t> parseNumber(std::string_view Text, int Base = 10);

/// The number after a word that starts a line, as in the kernel's files.
std::optional<uint64_t> labelledNumber(std::string_view Text,
                                       std::string_view Label);

/// Whether a shell's glob matches all of the text. `*` takes slashes too.
bool matchesShellGlob(const std::string &Glob, const std::string &Text);

/// A shell's glob stands for a whole name or its last parts, or for a folder or
/// scope that holds it.
bool matchesName(const std::string &Glob, const std::string &Name,
                 const std::string &Separator);

/// "1 block", "2 blocks".
std::string counted(uint64_t Count, std::string_view Noun);

/// "a, b and 3 others".
std::string listed(const std::vector<std::string> &Names, size_t MaxNamed = 5);

/// Replaces control characters, so that users' text cannot drive a terminal.
std::string printable(std::string_view Text);

} // namespace ot

#endif
