#include "report/Formats.h"

#include "report/Ink.h"
#include "report/Overview.h"
#include "report/Wording.h"
#include "support/Descriptor.h"
#include "support/Text.h"

#include <algorithm>
#include <set>

namespace ot {

bool isFancyTerminal(int Descriptor) {
  const char *Terminal = getenv("TERM"), *NoColour = getenv("NO_COLOR");
  return isTerminal(Descriptor) && !(NoColour && *NoColour) &&
         !(Terminal && std::string_view(Terminal) == "dumb");
}

namespace {

class Page : public Lines {
public:
  Page(bool Colour, SourceTree &Files) : Lines(Colour), Files(Files) {}

  void finding(const Finding &Found, Ink With, std::string_view Title) {
    Shown.clear();
    Quoted.clear();
    line("{}: {} {}", paint(With, paint(Bold, Title)),
         paint(Bold, printable(Found.Summary)),
         paint(Faint, fmt::format("({}; {})", printable(Found.Id),
                                  trialWords(Found))));
    if (size_t Count = Found.Tests.size())
      line("  in the test {}{}", paint(Bold, printable(Found.Tests[0])),
           Count > 1 ? ", and " + counted(Count - 1, "other") : "");
    for (const StackNote &Each : failureNotes(Found))
      stackNote(Each);
    stackNote(Found.Fault);
    constexpr size_t MaxRelated = 6;
    for (size_t I = 0; I < std::min(Found.Related.size(), MaxRelated); ++I)
      stackNote(Found.Related[I], /*Briefly=*/Found.What != Kind::Hang);
    if (Found.Related.size() > MaxRelated)
      line("  and {}",
           counted(Found.Related.size() - MaxRelated, "more place"));
    errorPath(Found.ErrorPath);
    if (!Found.Message.empty())
      for (std::string_view Each : split(Found.Message, '\n'))
        line("  {} {}", paint(Faint, ">"), printable(Each));
    for (const Finding &Each : Found.Symptoms)
      if (const Frame *At = Each.Fault.subject()) {
        // Only an ignored result is known to be the cause of the others.
        bool IsGuess = Each.What == Kind::Leak && !Each.Root.empty();
        line("  {} {}: {}, in {} {}",
             IsGuess ? "probably the same bug is this" : "it also leads to",
             paint(With, kindName(Each.What)), printable(Each.Summary),
             place(*At), paint(Faint, "(" + printable(Each.Id) + ")"));
        if (IsGuess)
          line("    replay: {}", printable(Each.Replay));
      }
    if (Found.Injected.size() > Found.Chain)
      line("  also shown by failures in {}",
           counted(Found.Injected.size() - Found.Chain, "other context"));
    if (Found.Flaky)
      line("  {} {}", paint(Yellow, "flaky:"), FlakyWords);
    if (!Found.Replay.empty())
      line("  replay: {}", printable(Found.Replay));
    line("");
  }

  void summary(const Report &Result) {
    unreached(Result);
    if (std::string Words = chainWords(Result); !Words.empty())
      line("{}", Words);
    for (const std::string &Note : Result.Notes)
      line("{} {}", paint(Cyan, "note:"), printable(Note));
    for (const std::string &Gap : gapWords(Result))
      line("{} {}", paint(Yellow, "incomplete:"), printable(Gap));
    engines(Result);
    if (Result.Outcomes[static_cast<size_t>(Outcome::GaveUp)])
      line("{}", paint(Faint,
                       "Trials that gave up were not checked for leaks. Giving "
                       "up is no finding; --strict shows where it happens."));
    if (Result.Seen > Result.chosenOfCleanRun())
      line("{}", paint(Faint, skipped(Result)));
    Ink With = !Result.Findings.empty()  ? Red
               : Result.Unjudged.empty() ? Green
                                         : Yellow;
    line("{} {}{}", printable(tallyWords(Result)),
         paint(With, verdictWords(Result)), excusedWords(Result));
  }

private:
  void unreached(const Report &Result) {
    const size_t MaxShown = Result.IsSuite ? 5 : 10;
    size_t Count = Result.Unreached.size();
    uint64_t Reached = Result.Sites - std::min<uint64_t>(Count, Result.Sites);
    if (Result.IsSuite && Result.Sites)
      line("The tests reach {} of the library's {} ({}%).", Reached,
           counted(Result.Sites, "allocation site"),
           Reached * 100 / Result.Sites);
    if (!Count)
      return;
    line("No run reached {} of {}:", Count,
         counted(Result.Sites, "instrumented site"));
    for (size_t I = 0; I < std::min(Count, MaxShown); ++I)
      line("  {}", place(Result.Unreached[I]));
    if (Count > MaxShown)
      line("  and {} more, which --json lists", Count - MaxShown);
  }

  void engines(const Report &Result) {
    if (!Result.Trials)
      return;
    std::string Reasons;
    for (const auto &[Reason, Points] : Result.Rerun)
      Reasons += fmt::format(
          "{} {}as {}", Reasons.empty() ? "," : ";",
          Result.Rerun.size() > 1 ? counted(Points, "point") + " " : "",
          Reason);
    line("{}",
         paint(Faint,
               fmt::format("The fork engine ran {}, and the rerun engine {}{}.",
                           counted(Result.Forked, "trial"),
                           Result.Trials - Result.Forked, printable(Reasons))));
  }

  static std::string skipped(const Report &Result) {
    uint64_t Skipped = Result.Seen - Result.chosenOfCleanRun();
    uint64_t Repeats =
        Skipped - std::min(Skipped, Result.Filtered + Result.elsewhere());
    std::string Reasons;
    for (auto [Count, Why] :
         {std::pair(Result.Filtered, "by filters"),
          std::pair(Result.elsewhere(), "for other shards"),
          std::pair(Repeats, "as repeats of their contexts")})
      if (Count == Skipped)
        Reasons = fmt::format("{} {}", Count == Repeats ? "," : "", Why);
      else if (Count)
        Reasons +=
            fmt::format("{} {} {}", Reasons.empty() ? ":" : ",", Count, Why);
    return counted(Skipped, "point") + " skipped" + Reasons + ".";
  }

  std::string place(const Frame &At) const {
    return fmt::format(
        "{}  {}",
        paint(Bold, printable(At.Function.empty() ? "??" : At.Function)),
        paint(Cyan, printable(Files.location(At))));
  }

  bool wasShown(const Frame &At) const {
    for (const Frame &Each : Shown)
      if (Each.isSameCall(At))
        return true;
    return false;
  }

  void source(const Frame &At) {
    constexpr size_t Widest = 160;
    if (std::string_view Code = Files.line(At);
        !Code.empty() && Quoted.insert({At.File, At.Line}).second)
      line("{} {}", paint(Faint, fmt::format("{:7} |", At.Line)),
           printable(Code.substr(0, Widest)));
    Shown.push_back(At);
  }

  /// The user's frames, with each run of library frames folded into a line.
  void callers(const Frame *At, const Frame *End) {
    constexpr unsigned MaxCallers = 8;
    const Frame *Begin = At;
    auto Repeats = [&](const Frame &Each) {
      return std::any_of(Begin, At, [&](const Frame &Earlier) {
        return Earlier.isSameCall(Each);
      });
    };
    for (unsigned Count = 0; At != End; ++Count) {
      if (const Frame *Next = std::find_if_not(At, End, Repeats);
          Next - At > 2) {
        line("     {}", paint(Faint, "through more turns of that recursion"));
        At = Next;
        continue;
      }
      if (Count == MaxCallers && End - At > 1)
        return line("     {}",
                    paint(Faint, "and " + counted(End - At, "more frame")));
      const Frame *First = At;
      while (At != End && !At->IsUsers)
        ++At;
      if (At != First) {
        line("     {}",
             paint(Faint, "through " + counted(At - First, "library frame")));
        continue;
      }
      // The rest has been shown above.
      if (wasShown(*At) && Count)
        return;
      line("     called from {}", place(*At++));
    }
  }

  void stackNote(const StackNote &Note, bool Briefly = false) {
    const Frame *At = Note.subject();
    if (!At)
      return;
    const Frame *End = Note.Frames.data() + Note.Frames.size();
    std::string Inside;
    if (At != Note.Frames.data() && !At[-1].Function.empty() &&
        !startsWith(At[-1].Function, "__clang"))
      Inside = paint(Faint, "  (inside " + printable(At[-1].Function) + ")");
    line("  {} {}{}{}", printable(Note.Before), place(*At),
         Note.After.empty() ? "" : "  " + printable(Note.After), Inside);
    source(*At);
    if (!Briefly && At + 1 != End && !wasShown(At[1]))
      callers(At + 1, End);
    Shown.insert(Shown.end(), At + 1, End);
  }

  void pathStep(const PathStep &Step) {
    if (Step.How == StepKind::Cut)
      return line("     {}", paint(Faint, stepWords(Step)));
    line("     {}  {}{}", place(Step.Where), printable(stepWords(Step)),
         Step.DropsError ? paint(Yellow, fmt::format("  <- {}", DropWords))
                         : "");
  }

  void errorPath(const std::vector<PathStep> &Path) {
    constexpr size_t AtEachEnd = 6;
    if (!Path.empty())
      line("  the error's path:");
    size_t Hidden = 0;
    for (size_t I = 0; I < Path.size(); ++I) {
      if (I >= AtEachEnd && I + AtEachEnd < Path.size() &&
          !Path[I].DropsError && !Path[I + 1].DropsError) {
        ++Hidden;
        continue;
      }
      if (Hidden)
        line("     {}", paint(Faint, counted(Hidden, "more step") +
                                         ", which --json lists"));
      Hidden = 0;
      pathStep(Path[I]);
    }
  }

  SourceTree &Files;
  /// Within one finding, what need not be repeated.
  Stack Shown;
  std::set<std::pair<std::string, unsigned>> Quoted;
};

} // namespace

std::string writeFindings(const Report &Result, bool Colour, bool InFull) {
  constexpr size_t MaxInFull = 12;
  bool IsShort = !InFull && Result.Findings.size() > MaxInFull;
  SourceTree Files;
  Page Out(Colour, Files);
  for (size_t I = 0; !IsShort && I < Result.Findings.size(); ++I)
    Out.finding(Result.Findings[I], Red, kindName(Result.Findings[I].What));
  for (const Finding &Each : Result.Reachable)
    Out.finding(Each, Yellow, "still reachable");
  for (size_t I = 0; InFull && I < Result.OfTests.size(); ++I)
    Out.finding(Result.OfTests[I], Yellow,
                fmt::format("{} that test code causes",
                            kindName(Result.OfTests[I].What)));
  return (IsShort ? writeOverview(Result.Findings, Colour) : "") + Out.take() +
         (InFull ? "" : writeFolded(Result.OfTests, Colour));
}

std::string describeFinding(const Finding &Found, SourceTree &Files) {
  Page Out(/*Colour=*/false, Files);
  Out.finding(Found, Red, kindName(Found.What));
  return std::string(trim(Out.take()));
}

std::string writeSummary(const Report &Result, bool Colour) {
  SourceTree Files;
  Page Out(Colour, Files);
  Out.summary(Result);
  return Out.take();
}

} // namespace ot
