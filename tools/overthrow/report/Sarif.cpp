#include "report/Formats.h"
#include "report/Wording.h"
#include "support/Files.h"
#include "support/Text.h"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <set>

namespace ot {

using OrderedJson = nlohmann::ordered_json;

// Code scanning rejects a file that goes beyond its limits.
constexpr size_t MaxResults = 25000, MaxRelated = 100, MaxSteps = 1000;
constexpr const char *RootId = "%SRCROOT%", *IncompleteRule = "incomplete";
/// upload-sarif computes primaryLocationLineHash itself, and warns of another.
constexpr const char *FingerprintKey = "overthrowFinding/v1";

/// Braces would make placeholders, and "new[](8)" a link.
static OrderedJson message(std::string_view Text) {
  std::string Escaped;
  for (char Letter : wellFormed(Text)) {
    if (Letter == '{' || Letter == '}')
      Escaped += Letter;
    else if (Letter == '[' || Letter == ']' || Letter == '\\')
      Escaped += '\\';
    Escaped += Letter;
  }
  return {{"text", Escaped}};
}

static OrderedJson artifact(std::string_view Path) {
  std::string Uri;
  for (char Letter : Path)
    if (auto Byte = static_cast<unsigned char>(Letter);
        isalnum(Byte) || contains("/-._~", {&Letter, 1}))
      Uri += Letter;
    else
      Uri += fmt::format("%{:02X}", Byte);
  if (startsWith(Uri, "/"))
    return {{"uri", "file://" + Uri}};
  // It begins with a drive, whose colon is never escaped.
  if (isAbsolute(std::string(Path)))
    return {{"uri", "file:///" + Uri.replace(1, 3, ":")}};
  return {{"uri", Uri}, {"uriBaseId", RootId}};
}

static OrderedJson rule(std::string_view Id, const std::string &Title,
                        const std::string &Meaning, const char *Help) {
  return {{"id", Id},
          {"shortDescription", message(Title)},
          {"fullDescription", message(Meaning)},
          {"help", message(Help)},
          {"defaultConfiguration", {{"level", "error"}}},
          {"properties",
           {{"tags", OrderedJson::array({"reliability"})},
            {"precision", "very-high"}}}};
}

static OrderedJson rules() {
  OrderedJson All = OrderedJson::array();
  for (Kind Each : {
#define OT_KIND(Id, Name, Meaning) Kind::Id,
#include "overthrow/kinds.def"
       }) {
    std::string Meaning(kindMeaning(Each));
    All.push_back(rule(kindName(Each), Meaning,
                       Meaning + " in a run that Overthrow watched.",
                       "The code flow leads from the call that was made to "
                       "fail to the fault. The replay command in the message "
                       "shows it again."));
  }
  All.push_back(
      rule(IncompleteRule, "The sweep is incomplete",
           "Some points were not judged, and may hide findings.",
           "Remove the cause that the message names, and sweep again."));
  return All;
}

static OrderedJson invocation(const Report &Result, size_t LeftOut) {
  OrderedJson Notices = OrderedJson::array();
  auto Add = [&](const char *Level, const std::string &Text) {
    Notices.push_back({{"level", Level}, {"message", message(Text)}});
  };
  for (const std::string &Gap : gapWords(Result))
    Add("error", "incomplete: " + Gap);
  if (LeftOut)
    Add("warning", counted(LeftOut, "more finding") + ", which --json lists");
  for (const std::string &Note : Result.Notes)
    Add("note", Note);
  return {
      {"executionSuccessful", Result.Unjudged.empty()},
      {"exitCode", static_cast<int>(Result.exitCode())},
      {"exitCodeDescription", tallyWords(Result) + " " + verdictWords(Result)},
      {"toolExecutionNotifications", Notices}};
}

static const std::string &fingerprintOf(const Finding &Found) {
  return Found.Fingerprint.empty() ? Found.Id : Found.Fingerprint;
}

namespace {

class Results {
public:
  Results(const Report &Result, const std::string &Root) : Files(Root) {
    if (!Result.Command.empty() && !fileName(Result.Command[0]).empty())
      Program = fileName(Result.Command[0]);
    for (const Listed &Each : allFindings(Result))
      Twins[fingerprintOf(Each.Found)].insert(rank(Each.Found));
  }

  /// Code scanning shows no notifications among its alerts.
  OrderedJson incomplete(const Report &Result) {
    return {{"ruleId", IncompleteRule},
            {"level", "error"},
            {"message", message(incompleteWords(Result))},
            {"locations", OrderedJson::array({nowhere()})},
            {"partialFingerprints", {{FingerprintKey, "incomplete:1"}}}};
  }

  OrderedJson finding(const Listed &Each) {
    const Finding &Found = Each.Found;
    const Frame *At = Files.anchor(Found);
    std::string Text = describeFinding(Found, Files);
    if (!Each.excuse().empty())
      Text = fmt::format("({}) {}", Each.excuse(), Text);
    OrderedJson Whole = {
        {"ruleId", kindName(Found.What)},
        {"level", Each.Status == Standing::New ? "error" : "note"},
        {"message", message(Text)},
        {"locations", OrderedJson::array({At ? location(*At) : nowhere()})},
        {"partialFingerprints", {{FingerprintKey, identity(Found)}}},
        {"properties",
         {{"id", Found.Id},
          {"trials", Found.Trials},
          {"flaky", Found.Flaky},
          {"tests", Found.Tests},
          {"replay", Found.Replay}}}};
    Whole["suppressions"] = OrderedJson::array();
    if (Each.Status == Standing::Suppressed)
      Whole["suppressions"].push_back({{"kind", "external"}});
    if (OrderedJson Steps = flow(Found); !Steps.empty())
      Whole["codeFlows"][0]["threadFlows"][0]["locations"] = std::move(Steps);
    size_t Count = 0;
    for (const StackNote &Other : Found.Related)
      if (const Frame *Place = Other.subject();
          Place && !Place->File.empty() && Count < MaxRelated) {
        OrderedJson Related = location(*Place, sentence(Other, *Place));
        Related["id"] = ++Count;
        Whole["relatedLocations"].push_back(std::move(Related));
      }
    return Whole;
  }

private:
  using Rank = std::pair<unsigned, std::string>;

  static Rank rank(const Finding &Found) {
    const Frame *At = Found.Fault.subject();
    return {At ? At->Line : 0, Found.Id};
  }

  /// Findings on lines that read alike are numbered from the top of the file.
  std::string identity(const Finding &Found) {
    const std::set<Rank> &Alike = Twins[fingerprintOf(Found)];
    return fmt::format("{}:{}", fingerprintOf(Found),
                       std::distance(Alike.begin(), Alike.find(rank(Found))) +
                           1);
  }

  static std::string sentence(const StackNote &Note, const Frame &At) {
    return std::string(
        trim(fmt::format("{} {} {}", Note.Before, At.Function, Note.After)));
  }

  /// Code scanning wants a place for every result.
  OrderedJson nowhere() {
    return {
        {"physicalLocation",
         {{"artifactLocation", artifact(Program)}, {"region", region({})}}}};
  }

  /// From the column to the end of the line's text. The compiler counts bytes,
  /// and SARIF characters.
  OrderedJson region(const Frame &At) {
    std::string_view Text = At.Line ? Files.line(At) : "";
    auto ColumnAt = [&](size_t Byte) {
      std::string_view Before = Text.substr(0, Byte);
      return 1 + Byte -
             std::count_if(Before.begin(), Before.end(),
                           [](char Each) { return (Each & 0xC0) == 0x80; });
    };
    size_t Start = At.Line && At.Column ? At.Column - 1 : 0;
    size_t End = std::max(Start + 1, Text.find_last_not_of(" \t\r") + 1);
    unsigned Line = std::max(At.Line, 1U);
    return {{"startLine", Line},
            {"startColumn", ColumnAt(Start)},
            {"endLine", Line},
            {"endColumn", std::max(ColumnAt(End), ColumnAt(Start) + 1)}};
  }

  OrderedJson location(const Frame &At, const std::string &Words = {}) {
    OrderedJson Place = {{"physicalLocation",
                          {{"artifactLocation", artifact(Files.path(At.File))},
                           {"region", region(At)}}}};
    if (!At.Function.empty())
      Place["logicalLocations"][0] = {{"fullyQualifiedName", At.Function},
                                      {"kind", "function"}};
    if (!Words.empty())
      Place["message"] = message(Words);
    return Place;
  }

  OrderedJson flow(const Finding &Found) {
    OrderedJson Steps = OrderedJson::array();
    auto Add = [&](const Frame &At, const std::string &Words, bool Essential) {
      if (!At.File.empty())
        Steps.push_back(
            {{"location", location(At, Words)},
             {"importance", Essential ? "essential" : "important"}});
    };
    auto AddNote = [&](const StackNote &Note) {
      if (const Frame *At = Note.subject())
        Add(*At, sentence(Note, *At), true);
    };
    for (const StackNote &Each : failureNotes(Found))
      AddNote(Each);
    for (const PathStep &Each : Found.ErrorPath)
      if (Steps.size() + 1 < MaxSteps)
        Add(Each.Where,
            fmt::format("{} {}{}{}", Each.Where.Function, stepWords(Each),
                        Each.DropsError ? ": " : "",
                        Each.DropsError ? DropWords : ""),
            Each.DropsError);
    AddNote(Found.Fault);
    return Steps;
  }

  SourceTree Files;
  std::string Program = "program";
  std::map<std::string, std::set<Rank>> Twins;
};

} // namespace

std::string writeSarif(const Report &Result, const std::string &Root) {
  Results Writer(Result, Root);
  OrderedJson All = OrderedJson::array();
  auto Add = [&](OrderedJson Each, bool IsNew) {
    // SARIF wants this on every result or on none.
    if (Result.HasBaseline || !Result.Known.empty())
      Each["baselineState"] = IsNew ? "new" : "unchanged";
    All.push_back(std::move(Each));
  };
  if (!Result.Unjudged.empty())
    Add(Writer.incomplete(Result), /*IsNew=*/true);
  size_t LeftOut = 0;
  for (const Listed &Each : allFindings(Result))
    if (All.size() < MaxResults)
      Add(Writer.finding(Each), Each.Status == Standing::New);
    else
      ++LeftOut;

  OrderedJson Whole = {
      {"$schema", "https://json.schemastore.org/sarif-2.1.0.json"},
      {"version", "2.1.0"}};
  OrderedJson &Run = Whole["runs"][0];
  Run["tool"]["driver"] = {{"name", "Overthrow"},
                           {"semanticVersion", OVERTHROW_VERSION},
                           {"rules", rules()}};
  Run["invocations"][0] = invocation(Result, LeftOut);
  Run["originalUriBaseIds"][RootId]["description"] =
      message("The source root.");
  Run["columnKind"] = "unicodeCodePoints";
  Run["results"] = std::move(All);
  return Whole.dump(1, ' ', false, OrderedJson::error_handler_t::replace) +
         "\n";
}

} // namespace ot
