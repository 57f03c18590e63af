// Puts the report into the page as data. The scripts in page/ draw it.
#include "PageParts.h"
#include "report/Formats.h"
#include "report/SourceTree.h"
#include "report/Wording.h"
#include "support/Shell.h"
#include "support/Text.h"

#include <nlohmann/json.hpp>

namespace ot {
namespace {

using Json = nlohmann::json;

constexpr unsigned LinesAroundFrame = 5, LinesAroundSite = 1;
constexpr size_t WidestLine = 400;

class PageData {
public:
  explicit PageData(const std::string &Root) : Tree(Root) {}

  Json of(const Report &Result) {
    Json Findings = Json::array();
    for (const Listed &Each : allFindings(Result))
      Findings.push_back(finding(Each));
    for (const ReachedSite &Each : Result.Reached)
      site(Each.Where, SiteStateNames[static_cast<size_t>(Each.State)]);
    for (const Frame &Each : Result.Unreached)
      site(Each, "never reached");
    return {{"command", shellCommand(Result.Command)},
            {"verdict", verdictWords(Result)},
            {"tally", tallyWords(Result) + excusedWords(Result)},
            {"gaps", gapWords(Result)},
            {"notes", Result.Notes},
            {"findings", std::move(Findings)},
            {"files", std::move(Files)}};
  }

private:
  /// Gives the page the lines around a place. Returns the index of its file.
  size_t quote(Frame At, unsigned Around) {
    const std::string &Path = Tree.path(At.File);
    auto [Entry, IsNew] = Indexes.try_emplace(Path, Files.size());
    if (IsNew)
      Files.push_back({{"path", Path},
                       {"lines", Json::object()},
                       {"sites", Json::array()}});
    Json &Lines = Files[Entry->second]["lines"];
    unsigned Middle = At.Line;
    if (At.IsUsers && Middle)
      for (At.Line = Middle > Around ? Middle - Around : 1;
           At.Line <= Middle + Around && At.Line; ++At.Line)
        if (std::string_view Code = Tree.line(At); !Code.empty())
          Lines[std::to_string(At.Line)] =
              printable(Code.substr(0, WidestLine));
    return Entry->second;
  }

  void site(const Frame &At, std::string_view State) {
    size_t File = quote(At, LinesAroundSite);
    Files[File]["sites"].push_back({{"line", At.Line},
                                    {"column", At.Column},
                                    {"name", At.Function},
                                    {"state", State}});
  }

  Json frame(const Frame &At) {
    return {{"name", At.Function.empty() ? "??" : At.Function},
            {"place", Tree.location(At)},
            {"file", quote(At, LinesAroundFrame)},
            {"line", At.Line},
            {"library", !At.IsUsers}};
  }

  Json stackNote(const StackNote &Note) {
    const Frame *Subject = Note.subject();
    if (!Subject)
      return {};
    Json Frames = Json::array();
    for (const Frame &Each : Note.Frames)
      Frames.push_back(frame(Each));
    return {{"before", Note.Before},
            {"after", Note.After},
            {"subject", Subject - Note.Frames.data()},
            {"frames", std::move(Frames)}};
  }

  Json finding(const Listed &Each) {
    const Finding &Found = Each.Found;
    Json Failures = Json::array(), Related = Json::array(),
         Path = Json::array();
    for (const StackNote &Failure : failureNotes(Found))
      if (Failure.subject())
        Failures.push_back(stackNote(Failure));
    for (const StackNote &Other : Found.Related)
      if (Other.subject())
        Related.push_back(stackNote(Other));
    for (const PathStep &Step : Found.ErrorPath)
      Path.push_back(
          {{"frame", Step.How == StepKind::Cut ? Json() : frame(Step.Where)},
           {"words", stepWords(Step)},
           {"warning", Step.DropsError ? DropWords : ""}});
    const Frame *At = Tree.anchor(Found);
    if (!At)
      At = Found.Fault.subject();
    return {{"id", Found.Id},
            {"kind", kindName(Found.What)},
            {"summary", Found.Summary},
            {"excuse", Each.excuse()},
            {"trials", trialWords(Found)},
            {"contexts",
             Found.Injected.size() + 1 -
                 std::min<size_t>(Found.Chain, Found.Injected.size() + 1)},
            {"tests", Found.Tests},
            {"flaky", Found.Flaky ? FlakyWords : ""},
            {"message", printable(Found.Message)},
            {"replay", Found.Replay},
            {"at", frame(At ? *At : Frame())},
            {"failures", std::move(Failures)},
            {"fault", stackNote(Found.Fault)},
            {"related", std::move(Related)},
            {"path", std::move(Path)}};
  }

  SourceTree Tree;
  Json Files = Json::array();
  std::map<std::string, size_t> Indexes;
};

} // namespace

std::string writeHtml(const Report &Result, const std::string &Root) {
  // Without a "<", nothing in the data can end its element.
  std::string Data;
  for (char Letter : PageData(Root).of(Result).dump(
           -1, ' ', false, Json::error_handler_t::replace))
    if (Letter == '<')
      Data += "\\u003c";
    else
      Data += Letter;
  return fmt::format(PageMarkup, fmt::arg("style", PageStyle),
                     fmt::arg("script", PageScript), fmt::arg("data", Data),
                     fmt::arg("verdict", verdictWords(Result)));
}

} // namespace ot
