#include "support/Text.h"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>

namespace ot {

std::string_view trim(std::string_view Text) {
  constexpr std::string_view Spaces = " \t\r\n\v\f";
  Text.remove_prefix(std::min(Text.find_first_not_of(Spaces), Text.size()));
  return Text.substr(0, Text.find_last_not_of(Spaces) + 1);
}

std::string lowercase(std::string_view Text) {
  std::string Lower(Text);
  for (char &Letter : Lower)
    Letter = tolower(static_cast<unsigned char>(Letter));
  return Lower;
}

std::vector<std::string_view> split(std::string_view Text, char Separator) {
  std::vector<std::string_view> Parts;
  for (size_t End; (End = Text.find(Separator)) != std::string_view::npos;
       Text.remove_prefix(End + 1))
    Parts.push_back(Text.substr(0, End));
  Parts.push_back(Text);
  return Parts;
}

std::optional<uint64_t> parseNumber(std::string_view Text, int Base) {
  uint64_t Value = 0;
  const char *End = Text.end();
  auto [Stop, Error] = std::from_chars(Text.begin(), End, Value, Base);
  if (Error != std::errc() || Stop != End)
    return std::nullopt;
  return Value;
}

std::optional<uint64_t> labelledNumber(std::string_view Text,
                                       std::string_view Label) {
  for (std::string_view Line : split(Text, '\n'))
    if (Line.substr(0, Line.find_first_of(" \t")) == Label)
      return parseNumber(split(trim(Line.substr(Label.size())), ' ')[0]);
  return std::nullopt;
}

bool matchesName(const std::string &Glob, const std::string &Name,
                 const std::string &Separator) {
  std::string Stem = Glob.substr(0, Glob.find_last_not_of('/') + 1);
  for (const std::string &Before : {std::string(), "*" + Separator})
    for (const std::string &After : {std::string(), Separator + "*"})
      if (matchesShellGlob(fmt::format("{}{}{}", Before, Stem, After), Name))
        return true;
  return Name == Glob;
}

std::string withoutDigits(std::string Text) {
  Text.erase(
      std::remove_if(Text.begin(), Text.end(),
                     [](unsigned char Letter) { return isdigit(Letter); }),
      Text.end());
  return Text;
}

std::string listed(const std::vector<std::string> &Names, size_t MaxNamed) {
  std::string Text;
  for (size_t I = 0; I < std::min(Names.size(), MaxNamed); ++I)
    Text += (I ? ", " : "") + Names[I];
  return Names.size() > MaxNamed
             ? Text + " and " + counted(Names.size() - MaxNamed, "other")
             : Text;
}

std::string counted(uint64_t Count, std::string_view Noun) {
  return fmt::format("{} {}{}", Count, Noun, Count == 1 ? "" : "s");
}

std::string printable(std::string_view Text) {
  std::string Safe(Text);
  for (char &Letter : Safe)
    if (iscntrl(static_cast<unsigned char>(Letter)) && Letter != '\t' &&
        Letter != '\n')
      Letter = '?';
  return Safe;
}

} // namespace ot
