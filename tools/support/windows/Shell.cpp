#include "support/Shell.h"

#include "overthrow/internal/glob.h"
#include "support/Text.h"
#include "support/windows/Win32.h"

#include <fmt/format.h>

namespace ot {

static std::string inQuotes(std::string_view Word) {
  std::string Quoted = "\"";
  // Backslashes are special only before a quote.
  size_t Backslashes = 0;
  for (char Letter : Word) {
    if (Letter == '"')
      Quoted.append(Backslashes + 1, '\\');
    Backslashes = Letter == '\\' ? Backslashes + 1 : 0;
    Quoted += Letter;
  }
  return Quoted.append(Backslashes, '\\') + '"';
}

static bool hasAny(std::string_view Word, std::string_view Letters) {
  return Word.find_first_of(Letters) != std::string_view::npos;
}

// MinGW's start-up code may expand a wildcard that is not quoted.
std::string quoteArgument(std::string_view Word) {
  return Word.empty() || hasAny(Word, " \t\n\v\"*?") ? inQuotes(Word)
                                                     : std::string(Word);
}

std::string shellWord(std::string_view Word) {
  constexpr std::string_view Special = "\"%!^&|<>()";
  if (!hasAny(Word, "\"%!"))
    return hasAny(Word, Special) ? inQuotes(Word) : quoteArgument(Word);
  // Quotes do not keep cmd.exe from these three, so it must see no quotes.
  std::string Escaped;
  for (char Letter : inQuotes(Word))
    (Escaped += contains(Special, {&Letter, 1}) ? "^" : "") += Letter;
  return Escaped;
}

std::string shellComment(std::string_view Text) {
  return fmt::format(" & rem {}", Text);
}

std::optional<std::string> shellPrinting(std::string_view) { return {}; }

std::vector<std::string> inShell(const std::string &Text) {
  const char *Shell = getenv("ComSpec");
  return {Shell ? Shell : "cmd.exe", "/d", "/s", "/c", Text};
}

bool matchesShellGlob(const std::string &Glob, const std::string &Text) {
  return __ot::matchesGlob(Glob, Text);
}

} // namespace ot
