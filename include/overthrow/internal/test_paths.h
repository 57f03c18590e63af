// The usual names of test code, for the passes and the tool.
#ifndef OVERTHROW_INTERNAL_TEST_PATHS_H
#define OVERTHROW_INTERNAL_TEST_PATHS_H

#include <algorithm>
#include <cctype>
#include <string>

namespace __ot {

/// The words of a name, in lower case and each between spaces.
inline std::string wordsOf(std::string_view Name) {
  std::string Words = " ";
  unsigned char Before = 0;
  for (unsigned char Letter : Name) {
    if (!isalpha(Letter) || (isupper(Letter) && islower(Before)))
      Words += ' ';
    if (isalpha(Letter))
      Words += static_cast<char>(tolower(Letter));
    Before = Letter;
  }
  return Words + " ";
}

/// For one part of a path, such as `tests`, `FooTest.cpp` or `xmltest.cpp`.
inline bool isTestName(std::string_view Name) {
  std::string Words = wordsOf(Name.substr(0, Name.find('.', 1)));
  auto Has = [&](const char *Text) { return Words.find(Text) != Words.npos; };
  for (const char *Innocent :
       {"latest ", "contest", "attest", "protest", "fastest ", "shortest ",
        "greatest ", "testimon"})
    if (Has(Innocent))
      return false;
  return Has(" test") || Has("test ") || Has("tests ") || Has(" tst ");
}

inline bool isTestPath(std::string_view Path) {
  for (size_t End; !Path.empty(); Path.remove_prefix(End)) {
    End = std::min(Path.find('/'), Path.size() - 1) + 1;
    if (std::string_view Part = Path.substr(0, End);
        isTestName(Part) || Part == "t/")
      return true;
  }
  return false;
}

} // namespace __ot

#endif
