#include "report/Wording.h"

#include "support/Text.h"

#include <utf8.h>

namespace ot {

std::string_view Listed::excuse() const {
  static constexpr std::string_view Excuses[] = {
      "", "still reachable", "known from the baseline", "suppressed"};
  return Excuses[static_cast<size_t>(Status)];
}

std::string Listed::headline() const {
  std::string Text = fmt::format("{}: {}", kindName(Found.What), Found.Summary);
  return excuse().empty() ? Text : fmt::format("{} ({})", Text, excuse());
}

std::vector<Listed> allFindings(const Report &Result) {
  std::vector<Listed> All;
  for (auto [List, Status] : {std::pair(&Result.Findings, Standing::New),
                              {&Result.Reachable, Standing::Reachable},
                              {&Result.Known, Standing::Known},
                              {&Result.Suppressed, Standing::Suppressed}})
    for (const Finding &Each : *List)
      All.push_back({Each, Status});
  return All;
}

std::string_view kindMeaning(Kind Named) {
  static constexpr std::string_view Meanings[] = {
#define OT_KIND(Id, Name, Meaning) Meaning,
#include "overthrow/kinds.def"
  };
  return Meanings[static_cast<size_t>(Named)];
}

std::vector<StackNote> failureNotes(const Finding &Found) {
  std::vector<StackNote> Notes;
  for (const FailedCall &Failed : Found.Injected) {
    std::string Call = Failed.Size && Failed.How == Manner::Allocation
                           ? fmt::format("{}({})", Failed.Call, *Failed.Size)
                           : Failed.Call;
    const char *Verb = Failed.How == Manner::Short       ? "comes up short"
                       : Failed.How == Manner::Interrupt ? "is interrupted"
                                                         : "fails";
    Notes.push_back(
        {fmt::format("{} {} {} in", Notes.empty() ? "when" : "and then", Call,
                     Verb),
         Failed.Frames});
    if (Notes.size() < Found.Chain)
      continue;
    if (Found.Persistent)
      Notes.back().After = Failed.How == Manner::Allocation
                               ? "and memory stays short"
                               : "and later calls do too";
    break;
  }
  return Notes;
}

std::string trialWords(const Finding &Found) {
  return Found.Injected.empty() ? "with nothing failed"
                                : counted(Found.Trials, "trial");
}

std::string stepWords(const PathStep &Step) {
  if (Step.How == StepKind::Cut)
    return "the rest is left out";
  std::string Action = Step.How == StepKind::Exception
                           ? "is left by an exception"
                       : Step.How == StepKind::Longjmp ? "is reached by longjmp"
                       : Step.Value.empty()            ? "returns"
                                            : "returns " + Step.Value;
  return Action +
         (Step.Times > 1 ? fmt::format(" ({} times)", Step.Times) : "");
}

std::string reasonWords(const Incomplete &Why) {
  static constexpr const char *Words[] = {
      "{2}",
      "in the clean run, {2}",
      "the runtime's records were overwritten or too many",
      "the trial did not reach its point again",
      "the trial was ended by {0}",
      "the process with the failure outlived the command",
      ("a process of {0} outlived the command and had to be killed, so what it "
       "would do next was not swept; have the command stop it, or wait for it"),
      "the process with the failure ended unseen, as by exec or a signal",
      "{0}",
      "the trial was stopped, as the sandbox cannot keep {0}",
      "the test {1} cannot be swept: {0}",
      "with nothing failed, {0}",
      ("a fault did not show again, as in a flaky test, and is listed with the "
       "tests' own"),
      "a rerun did not show the trial's fault again",
      "the sweep was stopped before {0}",
      "the suite did not start {0} processes again",
      "there is no report of {0}",
      ("the shards chose from different points, so some may have been left "
       "out; give each the same input and options"),
      "{0}"};
  static_assert(std::size(Words) ==
                static_cast<size_t>(IncompleteReason::Stored) + 1);
  return fmt::format(fmt::runtime(Words[static_cast<size_t>(Why.Reason)]),
                     Why.Detail, Why.Test, whyStopped(Why.Stopped));
}

std::vector<std::string> gapWords(const Report &Result) {
  std::vector<std::string> Gaps;
  Gaps.reserve(Result.Unjudged.size());
  for (const auto &[Why, Points] : Result.Unjudged)
    Gaps.push_back((Points ? counted(Points, "point") + " not judged: " : "") +
                   reasonWords(Why));
  return Gaps;
}

const char *unitWords(const Report &Result) {
  return Result.OnlyAllocations ? "allocation" : "possible failure";
}

std::string incompleteWords(const Report &Result) {
  std::string Text;
  for (const std::string &Gap : gapWords(Result))
    Text += (Text.empty() ? "The sweep is incomplete.\n" : "\n") + Gap;
  return Text;
}

std::string chainWords(const Report &Result) {
  size_t Sites =
      std::count_if(Result.Reached.begin(), Result.Reached.end(),
                    [](const ReachedSite &Each) { return Each.NeedsFailure; });
  if (!Sites && !Result.Chained)
    return "";
  if (!Sites)
    return fmt::format("Chains of failures add {}.",
                       counted(Result.Chained, "point"));
  return fmt::format(
      "Only error paths reach {}, and chains of failures add {}.",
      counted(Sites, "site"), counted(Result.Chained, "point"));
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
  return fmt::format("{}, {} tried{}.", counted(Result.Seen, unitWords(Result)),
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
  std::string Valid = utf8::replace_invalid(printable(Text));
  for (const char *NotInXml : {"\uFFFE", "\uFFFF"})
    for (size_t At = 0; (At = Valid.find(NotInXml, At)) != std::string::npos;)
      Valid.replace(At, 3, "\uFFFD");
  return Valid;
}

} // namespace ot
