#include "report/Suppressions.h"

#include "overthrow/internal/glob.h"
#include "supervisor/ReadingInput.h"
#include "support/Files.h"
#include "support/Text.h"

#include <algorithm>

namespace ot {

constexpr size_t MaxBytes = size_t{1} << 20;

static bool matches(std::string_view Pattern, std::string_view Text) {
  bool AtStart = startsWith(Pattern, "^");
  Pattern.remove_prefix(AtStart);
  bool AtEnd = !Pattern.empty() && Pattern.back() == '$';
  Pattern.remove_suffix(AtEnd);
  return __ot::matchesGlob(
      fmt::format("{}{}{}", AtStart ? "" : "*", Pattern, AtEnd ? "" : "*"),
      Text, /*AnyByte=*/'*');
}

/// Every text by which a pattern can name a frame of the stack.
static void addNames(std::vector<std::string> &Names, const Stack &Frames) {
  for (const Frame &Each : Frames) {
    for (const std::string *Name : {&Each.Function, &Each.Module})
      if (!Name->empty())
        Names.push_back(*Name);
    if (Each.File.empty())
      continue;
    // "/list.c$" is to match that file in any folder, even the sweep's own.
    for (const std::string &File :
         {Each.File, (isAbsolute(Each.File) ? "" : "./") + Each.File}) {
      Names.push_back(File);
      if (Each.Line)
        Names.push_back(fmt::format("{}:{}", File, Each.Line));
    }
  }
}

/// A '#' within a word is part of it, as in "{lambda()#1}".
static std::string_view withoutComment(std::string_view Line) {
  for (size_t At = 0; At < Line.size(); ++At)
    if (Line[At] == '#' &&
        (At == 0 || Line[At - 1] == ' ' || Line[At - 1] == '\t'))
      return Line.substr(0, At);
  return Line;
}

static std::string adviceOnKind(std::string Name) {
  std::replace(Name.begin(), Name.end(), '_', '-');
  std::replace(Name.begin(), Name.end(), ' ', '-');
  std::string All;
  for (std::string_view Each : __ot::KindNames) {
    if (contains(Name, Each))
      return fmt::format("did you mean '{}'?", Each);
    All += fmt::format("{}, ", Each);
  }
  return "start the line with one of " + All + "or *, and a colon";
}

static std::string readText(const std::string &Path) {
  std::optional<std::string> Text = readFile(Path, MaxBytes);
  if (!Text && errno == EFBIG)
    fail("cannot read the suppressions '{}': the limit is 1 MB a file", Path);
  if (!Text)
    failWithErrno("cannot read the suppressions '{}'", Path);
  if (Text->find('\0') != std::string::npos)
    fail("cannot read the suppressions '{}': it is UTF-16 or binary; save it "
         "as UTF-8",
         Path);
  return *Text;
}

Suppressions::Rule Suppressions::parse(std::string_view Line,
                                       const std::string &Place) {
  std::string Shown = printable(Line);
  size_t Colon = Line.find(':');
  if (Colon == std::string_view::npos)
    fail("{0}: expected KIND:PATTERN; write '*:{1:.80}' for every kind, or "
         "start a comment with '#'",
         Place, Shown);
  std::string Name = lowercase(trim(Line.substr(0, Colon)));
  Rule Parsed{parseKind(Name), std::string(trim(Line.substr(Colon + 1))),
              Place + ": " + Shown};
  if (!Parsed.What && Name != "*")
    fail("{}: unknown kind '{:.80}'; {}", Place, printable(Name),
         adviceOnKind(Name));
  if (Parsed.Pattern.find_first_not_of("^$") == std::string::npos)
    fail("{}: the pattern is missing; write '{}:*' for every such finding",
         Place, Name);
  return Parsed;
}

void Suppressions::load(const std::string &Path) {
  ReadingInput Interruptible(Path);
  std::string Text = readText(Path);
  size_t Number = 0;
  for (std::string_view Line : split(Text, '\n')) {
    ++Number;
    // Joined files have a byte order mark on later lines too.
    if (startsWith(Line, "\xEF\xBB\xBF"))
      Line.remove_prefix(3);
    std::string Place = fmt::format("{}:{}", Path, Number);
    // Otherwise a comment on the first line would swallow the whole file.
    if (contains(trim(Line), "\r"))
      fail("{}: lines end in CR alone; save the file with LF or CRLF", Place);
    if (Line = trim(withoutComment(Line)); !Line.empty())
      Rules.push_back(parse(Line, Place));
  }
}

bool Suppressions::suppresses(const Finding &Found) {
  std::vector<std::string> FaultNames;
  addNames(FaultNames, Found.Fault.Frames);
  for (const StackNote &Each : Found.Related)
    addNames(FaultNames, Each.Frames);
  std::vector<std::vector<std::string>> CallNames;
  for (const FailedCall &Each : Found.Injected)
    addNames(CallNames.emplace_back(), Each.Frames);

  bool Matched = false;
  // Several lines may cover the failed calls between them.
  std::vector<bool> Covered(CallNames.size());
  std::vector<Rule *> Covering;
  for (Rule &Each : Rules) {
    if (Each.What && *Each.What != Found.What)
      continue;
    auto MatchesAny = [&](const std::vector<std::string> &Names) {
      return std::any_of(
          Names.begin(), Names.end(),
          [&](const std::string &Name) { return matches(Each.Pattern, Name); });
    };
    if (Each.Pattern == "*" || lowercase(Each.Pattern) == Found.Id ||
        MatchesAny(FaultNames))
      Matched = Each.Used = true;
    for (size_t I = 0; I < CallNames.size(); ++I)
      if (MatchesAny(CallNames[I])) {
        Covered[I] = true;
        Covering.push_back(&Each);
      }
  }
  if (Covered.empty() || std::count(Covered.begin(), Covered.end(), false))
    return Matched;
  for (Rule *Each : Covering)
    Each->Used = true;
  return true;
}

void Suppressions::apply(Report &Result) {
  // A line is not unused just because its finding was excused before.
  for (const auto *Excused : {&Result.Known, &Result.Suppressed})
    for (const Finding &Each : *Excused)
      suppresses(Each);
  std::vector<Finding> Kept;
  for (Finding &Each : Result.Findings)
    (suppresses(Each) ? Result.Suppressed : Kept).push_back(std::move(Each));
  Result.Findings = std::move(Kept);
  for (const Rule &Each : Rules)
    if (!Each.Used && !Result.elsewhere())
      Result.Notes.push_back("unused suppression " + Each.Origin);
}

} // namespace ot
