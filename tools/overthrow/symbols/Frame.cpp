#include "symbols/Frame.h"

#include "support/Files.h"
#include "support/Text.h"
#include "symbols/SystemCode.h"

#include <fmt/core.h>

#include <algorithm>

namespace ot {

std::string Frame::location() const {
  if (File.empty())
    return Module.empty() ? "" : fmt::format("({}+{:#x})", Module, Offset);
  if (!Line)
    return File;
  return Column ? fmt::format("{}:{}:{}", File, Line, Column)
                : fmt::format("{}:{}", File, Line);
}

const Frame *firstUsersFrame(const Stack &Frames) {
  for (const Frame &Each : Frames)
    if (Each.IsUsers)
      return &Each;
  return Frames.empty() ? nullptr : Frames.data();
}

Frame parseSite(std::string_view Site) {
  Frame Parsed;
  size_t Tab = Site.rfind('\t');
  if (Tab != std::string_view::npos)
    Parsed.Function = shortFunctionName(Site.substr(Tab + 1));
  std::string_view Place = Site.substr(0, Tab);
  for (unsigned *Number : {&Parsed.Column, &Parsed.Line})
    if (size_t Colon = Place.rfind(':'); Colon != std::string_view::npos) {
      *Number = parseNumber(Place.substr(Colon + 1)).value_or(0);
      Place = Place.substr(0, Colon);
    }
  Parsed.File = displayPath(std::string(Place));
  Parsed.IsUsers = !isSystemCode(Parsed);
  return Parsed;
}

/// The length of "operator" and its symbols at the start of the text, or zero.
static size_t operatorLength(std::string_view Text) {
  constexpr std::string_view Word = "operator";
  if (!startsWith(Text, Word))
    return 0;
  std::string_view Rest = Text.substr(Word.size());
  for (std::string_view Symbols : {"()", "<=>", "<<=", ">>=", "->*", "<<", ">>",
                                   "<=", ">=", "->", "<", ">"})
    if (startsWith(Rest, Symbols))
      return Word.size() + Symbols.size();
  // A conversion, new or delete: its name runs up to the parameters.
  return startsWith(Rest, " ") ? std::min(Text.find_first_of("(<"), Text.size())
                               : 0;
}

std::string shortFunctionName(std::string_view Rest) {
  if (startsWith(Rest, "-[") || startsWith(Rest, "+["))
    return std::string(Rest);
  constexpr std::string_view Anonymous = "(anonymous namespace)::";
  std::string Name;
  unsigned Depth = 0;
  bool SawParameters = false;
  while (!Rest.empty()) {
    size_t Length = std::max<size_t>(operatorLength(Rest), 1);
    char Letter = Rest[0];
    if (startsWith(Rest, Anonymous)) {
      Length = Anonymous.size();
    } else if (startsWith(Rest, "[abi:")) {
      Length = std::min(Rest.find(']'), Rest.size() - 1) + 1;
    } else if (Letter == '<' || Letter == '(') {
      ++Depth;
    } else if ((Letter == '>' || Letter == ')') && Depth) {
      SawParameters |=
          --Depth == 0 && Letter == ')' && !Name.empty() && Name != "decltype";
    } else if (!Depth && Letter == ' ' && SawParameters) {
      // Qualifiers follow, and then perhaps the name of a local function.
      Length = std::min(Rest.find("::"), Rest.size());
    } else if (!Depth && Letter == ' ') {
      // That was the result's type, unless template arguments follow.
      if (!startsWith(Rest, " <"))
        Name.clear();
    } else if (!Depth) {
      Name += Rest.substr(0, Length);
    }
    Rest.remove_prefix(Length);
  }
  return Name;
}

} // namespace ot
