#include "support/Shell.h"

#include "support/Text.h"

#include <cstring>
#include <fmt/format.h>
#include <fnmatch.h>
#include <utf8.h>

namespace ot {

std::string shellWord(std::string_view Word) {
  auto IsPlain = [](unsigned char Letter) {
    return isalnum(Letter) || (Letter && strchr("%+,-./:=@_", Letter));
  };
  if (!Word.empty() && std::all_of(Word.begin(), Word.end(), IsPlain))
    return std::string(Word);
  // A report can hold only UTF-8.
  bool IsText = utf8::is_valid(Word.begin(), Word.end());
  std::string Quoted = "'";
  for (char Letter : Word)
    if (auto Byte = static_cast<unsigned char>(Letter); !IsText && Byte > 127)
      Quoted += fmt::format(R"sh('"$(printf '\{:o}')"')sh", Byte);
    else
      Quoted += Letter == '\'' ? "'\\''" : std::string(1, Letter);
  return Quoted + "'";
}

std::string shellComment(std::string_view Text) {
  return fmt::format("  # {}", Text);
}

std::optional<std::string> shellPrinting(std::string_view Bytes) {
  std::string Format;
  for (unsigned char Byte : Bytes)
    if (Byte == '\n')
      Format += "\\n";
    else if (isprint(Byte) && Byte != '%' && Byte != '\\' &&
             (Byte != '-' || !Format.empty()))
      Format += Byte;
    else
      Format += fmt::format("\\{:03o}", Byte);
  return "printf " + shellWord(Format);
}

std::vector<std::string> inShell(const std::string &Text) {
  return {"/bin/sh", "-c", Text};
}

bool matchesShellGlob(const std::string &Glob, const std::string &Text) {
  return fnmatch(Glob.c_str(), Text.c_str(), 0) == 0;
}

} // namespace ot
