#include "trace/Filter.h"

#include "overthrow/internal/glob.h"

namespace __ot {

using std::string_view;

static int nestingAfter(char Letter, int Before) {
  if (Letter == '(' || Letter == '<' || Letter == '[')
    return Before + 1;
  return Before - (Before && (Letter == ')' || Letter == '>' || Letter == ']'));
}

/// What comes before the bracket that the one at `End` closes.
static string_view beforeGroup(string_view Name, size_t End, char Opening) {
  int Open = 0;
  for (size_t At = End + 1; At-- > 0;)
    if (!(Open += (Name[At] == Name[End]) - (Name[At] == Opening)))
      return Name.substr(0, At);
  return Name;
}

/// A template's result type and an anonymous namespace may be left out.
static bool matchesFromAnyStart(string_view Pattern, string_view Name) {
  constexpr string_view Anonymous = "(anonymous namespace)::";
  int Nesting = 0;
  for (bool IsStart = true; !Name.empty();) {
    if (IsStart && matchesGlob(Pattern, Name))
      return true;
    if (IsStart && Name.rfind(Anonymous, 0) == 0) {
      Name.remove_prefix(Anonymous.size());
      continue;
    }
    Nesting = nestingAfter(Name[0], Nesting);
    IsStart = Name[0] == ' ' && !Nesting;
    Name.remove_prefix(1);
  }
  return false;
}

static bool matchesName(string_view Pattern, string_view Name) {
  if (Name.empty() || Name[0] == '-' || Name[0] == '+')
    return matchesGlob(Pattern, Name);
  if (Pattern.find('(') != string_view::npos &&
      matchesFromAnyStart(Pattern, Name))
    return true;
  if (size_t End = Name.rfind(')'); End != string_view::npos)
    Name = beforeGroup(Name, End, '(');
  if (matchesFromAnyStart(Pattern, Name))
    return true;
  // Then without its template arguments, and without a tag such as [abi:cxx11].
  for (const char *Pair : {"<>", "[]"})
    if (!Name.empty() && Name.back() == Pair[1]) {
      Name = beforeGroup(Name, Name.size() - 1, Pair[0]);
      if (matchesFromAnyStart(Pattern, Name))
        return true;
    }
  return false;
}

static string_view trimmed(string_view Text) {
  while (!Text.empty() && Text.front() == ' ')
    Text.remove_prefix(1);
  while (!Text.empty() && Text.back() == ' ')
    Text.remove_suffix(1);
  return Text;
}

static string_view takePattern(string_view &Rest) {
  size_t End = 0;
  for (int Nesting = 0;
       End < Rest.size() && Rest[End] != ';' && (Rest[End] != ',' || Nesting);
       ++End)
    Nesting = nestingAfter(Rest[End], Nesting);
  string_view Pattern = Rest.substr(0, End);
  Rest.remove_prefix(End + (End < Rest.size()));
  return trimmed(Pattern);
}

bool passesFilter(string_view Patterns, string_view Name) {
  bool Chooses = false, IsChosen = false;
  while (!Patterns.empty()) {
    string_view Pattern = takePattern(Patterns);
    if (Pattern.empty())
      continue;
    if (Pattern[0] == '!') {
      Pattern.remove_prefix(1);
      if (matchesName(trimmed(Pattern), Name))
        return false;
    } else {
      Chooses = true;
      IsChosen = IsChosen || matchesName(Pattern, Name);
    }
  }
  return IsChosen || !Chooses;
}

} // namespace __ot
