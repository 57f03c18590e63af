// Short names of C++ functions, for the passes and the tool.
#ifndef OVERTHROW_INTERNAL_NAMES_H
#define OVERTHROW_INTERNAL_NAMES_H

#include <algorithm>
#include <cctype>
#include <string>

namespace __ot {

/// The length of "operator" and its symbols at the start of the text, or zero.
inline size_t operatorLength(std::string_view Text) {
  constexpr std::string_view Word = "operator";
  if (Text.rfind(Word, 0) != 0)
    return 0;
  std::string_view Rest = Text.substr(Word.size());
  for (std::string_view Symbols : {"()", "<=>", "<<=", ">>=", "->*", "<<", ">>",
                                   "<=", ">=", "->", "<", ">"})
    if (Rest.rfind(Symbols, 0) == 0)
      return Word.size() + Symbols.size();
  // A conversion, new or delete: its name runs up to the parameters.
  return Rest.rfind(' ', 0) == 0
             ? std::min(Text.find_first_of("(<"), Text.size())
             : 0;
}

/// The length of what Microsoft's names have in quotes or brackets at the start
/// of the text, or zero. It is kept if it names something, as in "`scalar
/// deleting dtor'". The quotes around an enclosing function count by
/// themselves.
inline size_t microsoftPartLength(std::string_view Text, bool &IsKept) {
  IsKept = Text.rfind("<lambda_", 0) == 0;
  if (!IsKept && Text[0] != '`')
    return Text.rfind("'::`", 0) == 0;
  size_t End = Text.find_first_of(IsKept ? ">" : "('");
  if (End == Text.npos || Text[End] == '(')
    return 1;
  bool IsScope = !IsKept && Text.substr(End).rfind("'::", 0) == 0;
  IsKept = !IsScope;
  return End + (IsScope ? 3 : 1);
}

/// The qualified name in a symbol such as "?add@Table@@QEAAXH@Z". That of an
/// operator or a template would take a whole demangler, and stays as it is.
inline std::string plainMicrosoftName(std::string_view Symbol) {
  std::string Name;
  for (std::string_view Rest = Symbol.substr(1); Rest.rfind('@', 0) != 0;) {
    size_t End = Rest.find('@');
    if (End == Rest.npos || Rest[0] == '?' || isdigit(Rest[0] & 0xff))
      return std::string(Symbol);
    Name.insert(0,
                std::string(Rest.substr(0, End)) + (Name.empty() ? "" : "::"));
    Rest.remove_prefix(End + 1);
  }
  return Name;
}

/// Cuts a demangled name down to the qualified name that the source spells: no
/// result, parameters, template arguments, ABI tags or anonymous namespaces.
inline std::string shortFunctionName(std::string_view Rest) {
  if (Rest.rfind('?', 0) == 0)
    return plainMicrosoftName(Rest);
  if (Rest.rfind("-[", 0) == 0 || Rest.rfind("+[", 0) == 0)
    return std::string(Rest);
  constexpr std::string_view Anonymous = "(anonymous namespace)::";
  std::string Name;
  unsigned Depth = 0;
  bool SawParameters = false;
  while (!Rest.empty()) {
    size_t Length = std::max<size_t>(operatorLength(Rest), 1);
    char Letter = Rest[0];
    bool IsKept = false;
    if (Rest.rfind(Anonymous, 0) == 0) {
      Length = Anonymous.size();
    } else if (Rest.rfind("[abi:", 0) == 0) {
      Length = std::min(Rest.find(']'), Rest.size() - 1) + 1;
    } else if (size_t Part = microsoftPartLength(Rest, IsKept)) {
      Length = Part;
      if (IsKept && !Depth)
        Name += Rest.substr(0, Length);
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
      if (Rest.rfind(" <", 0) != 0)
        Name.clear();
    } else if (!Depth) {
      Name += Rest.substr(0, Length);
    }
    Rest.remove_prefix(Length);
  }
  return Name;
}

} // namespace __ot

#endif
