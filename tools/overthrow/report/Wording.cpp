#include "report/Wording.h"

#include "support/Text.h"

#include <nlohmann/json.hpp>

namespace ot {

std::string_view Listed::excuse() const {
  static constexpr std::string_view Excuses[] = {
      "", "still reachable", "known from the baseline", "suppressed"};
  return Excuses[static_cast<size_t>(Stands)];
}

std::string Listed::headline() const {
  std::string Text = fmt::format("{}: {}", kindName(Found.What), Found.Summary);
  return excuse().empty() ? Text : fmt::format("{} ({})", Text, excuse());
}

std::vector<Listed> allFindings(const Report &Result) {
  std::vector<Listed> All;
  for (auto [List, Stands] : {std::pair(&Result.Findings, Standing::New),
                              {&Result.Reachable, Standing::Reachable},
                              {&Result.Known, Standing::Known},
                              {&Result.Suppressed, Standing::Suppressed}})
    for (const Finding &Each : *List)
      All.push_back({Each, Stands});
  return All;
}

std::string_view kindMeaning(Kind Named) {
  static constexpr std::string_view Meanings[] = {
#define OT_KIND(Id, Name, Meaning) Meaning,
#include "overthrow/kinds.def"
  };
  return Meanings[static_cast<size_t>(Named)];
}

Scene failureScene(const Finding &Found) {
  const FailedCall &Failed = Found.Injected[0];
  std::string Call = Failed.Size && Failed.Manner.empty()
                         ? fmt::format("{}({})", Failed.Call, *Failed.Size)
                         : Failed.Call;
  const char *Verb = Failed.Manner == "short"       ? "comes up short"
                     : Failed.Manner == "interrupt" ? "is interrupted"
                                                    : "fails";
  return {fmt::format("when {} {} in", Call, Verb), Failed.Frames,
          !Found.Persistent       ? ""
          : Failed.Manner.empty() ? "and memory stays short"
                                  : "and later calls do too"};
}

std::string trialWords(const Finding &Found) {
  return Found.Injected.empty() ? "with nothing failed"
                                : counted(Found.Trials, "trial");
}

std::string stepWords(const PathStep &Taken) {
  if (Taken.How == "cut")
    return "the rest is left out";
  return Taken.words() +
         (Taken.Times > 1 ? fmt::format(" ({} times)", Taken.Times) : "");
}

std::vector<std::string> gapWords(const Report &Result) {
  std::vector<std::string> Gaps;
  Gaps.reserve(Result.Unjudged.size());
  for (const auto &[Reason, Points] : Result.Unjudged)
    Gaps.push_back((Points ? counted(Points, "point") + " not judged: " : "") +
                   Reason);
  return Gaps;
}

std::string incompleteWords(const Report &Result) {
  std::string Text;
  for (const std::string &Gap : gapWords(Result))
    Text += (Text.empty() ? "The sweep is incomplete.\n" : "\n") + Gap;
  return Text;
}

std::string tallyWords(const Report &Result) {
  std::string Outcomes;
  for (Outcome Each :
       {Outcome::Recovered, Outcome::Handled, Outcome::GaveUp, Outcome::Faulty,
        Outcome::OverMemory, Outcome::Incomplete})
    if (uint64_t Count = Result.Outcomes[static_cast<size_t>(Each)])
      Outcomes += fmt::format("{} {} {}", Outcomes.empty() ? ":" : ",", Count,
                              outcomeName(Each));
  if (Result.Chosen > Result.Tried)
    Outcomes += fmt::format(" ({} not tried)", Result.Chosen - Result.Tried);
  return fmt::format("{}, {} tried{}.", counted(Result.Seen, Result.Unit),
                     counted(Result.Tried, "point"), Outcomes);
}

std::string verdictWords(const Report &Result) {
  if (!Result.Findings.empty())
    return counted(Result.Findings.size(), "finding") + ".";
  return Result.Unjudged.empty() ? "No findings."
                                 : "No findings, but the sweep is incomplete.";
}

std::string excusedWords(const Report &Result) {
  std::string Text;
  if (!Result.Known.empty())
    Text += fmt::format(" {} known from the baseline.", Result.Known.size());
  if (!Result.Suppressed.empty())
    Text += fmt::format(" {} suppressed.", Result.Suppressed.size());
  return Text;
}

std::string wellFormed(std::string_view Text) {
  using Json = nlohmann::json;
  // The library mends UTF-8 only as it writes.
  std::string Valid =
      Json::parse(Json(printable(Text))
                      .dump(-1, ' ', false, Json::error_handler_t::replace));
  for (const char *NotInXml : {"\uFFFE", "\uFFFF"})
    for (size_t At = 0; (At = Valid.find(NotInXml, At)) != std::string::npos;)
      Valid.replace(At, 3, "\uFFFD");
  return Valid;
}

} // namespace ot
