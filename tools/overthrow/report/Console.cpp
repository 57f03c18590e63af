#include "report/Console.h"

#include "report/Sources.h"
#include "support/Text.h"

#include <set>
#include <unistd.h>

namespace ot {

bool isFancyTerminal(int Descriptor) {
  const char *Terminal = getenv("TERM"), *NoColour = getenv("NO_COLOR");
  return isatty(Descriptor) && !(NoColour && *NoColour) &&
         !(Terminal && std::string_view(Terminal) == "dumb");
}

namespace {

enum Ink { Bold = 1, Faint = 2, Red = 31, Green = 32, Yellow = 33, Cyan = 36 };

class Page {
public:
  explicit Page(bool Colour) : Colour(Colour) {}

  std::string take() { return std::move(Text); }

  void finding(const Finding &Found, Ink With, std::string_view Title) {
    Shown.clear();
    Quoted.clear();
    line("{}: {} {}", paint(With, paint(Bold, Title)),
         paint(Bold, printable(Found.Summary)),
         paint(Faint, fmt::format("({}; {})", Found.Id,
                                  Found.Injected.empty()
                                      ? "with nothing failed"
                                      : counted(Found.Trials, "trial"))));
    if (size_t Count = Found.Tests.size())
      line("  in the test {}{}", paint(Bold, printable(Found.Tests[0])),
           Count > 1 ? ", and " + counted(Count - 1, "other") : "");
    if (!Found.Injected.empty())
      failedCall(Found);
    scene(Found.Fault);
    constexpr size_t MostRelated = 6;
    for (size_t I = 0; I < std::min(Found.Related.size(), MostRelated); ++I)
      scene(Found.Related[I], /*Briefly=*/Found.What != Kind::Hang);
    if (Found.Related.size() > MostRelated)
      line("  and {}",
           counted(Found.Related.size() - MostRelated, "more place"));
    errorPath(Found.ErrorPath);
    if (!Found.Message.empty())
      for (std::string_view Each : split(Found.Message, '\n'))
        line("  {} {}", paint(Faint, ">"), printable(Each));
    if (Found.Injected.size() > 1)
      line("  also shown by failures in {}",
           counted(Found.Injected.size() - 1, "other context"));
    if (Found.Flaky)
      line("  {} a fresh rerun did not show it again", paint(Yellow, "flaky:"));
    if (!Found.Replay.empty())
      line("  replay: {}", printable(Found.Replay));
    line("");
  }

  void summary(const Report &Result) {
    unreached(Result);
    for (const std::string &Note : Result.Notes)
      line("{} {}", paint(Cyan, "note:"), printable(Note));
    for (const auto &[Reason, Points] : Result.Unjudged)
      line("{} {}{}", paint(Yellow, "incomplete:"),
           Points ? counted(Points, "point") + " not judged: " : "",
           printable(Reason));
    std::string Outcomes;
    for (Outcome Each :
         {Outcome::Recovered, Outcome::Handled, Outcome::GaveUp,
          Outcome::Faulty, Outcome::OverMemory, Outcome::Incomplete})
      if (uint64_t Count = Result.Outcomes[static_cast<size_t>(Each)])
        Outcomes += fmt::format("{} {} {}", Outcomes.empty() ? ":" : ",", Count,
                                outcomeName(Each));
    engines(Result);
    if (Result.Chosen > Result.Tried)
      Outcomes += fmt::format(" ({} not tried)", Result.Chosen - Result.Tried);
    if (Result.Outcomes[static_cast<size_t>(Outcome::GaveUp)])
      line("{}",
           paint(Faint,
                 "Giving up is no finding; --strict shows where it happens."));
    if (Result.Seen > Result.Chosen)
      line("{}", paint(Faint, skipped(Result)));
    line("{}, {} tried{}. {}{}", counted(Result.Seen, printable(Result.Unit)),
         counted(Result.Tried, "point"), Outcomes, verdict(Result),
         excused(Result));
  }

private:
  template <typename... Values>
  void line(fmt::format_string<Values...> Format, Values &&...All) {
    Text += fmt::format(Format, std::forward<Values>(All)...) + "\n";
  }

  std::string paint(Ink With, std::string_view Words) const {
    return Colour ? fmt::format("\033[{}m{}\033[0m", int{With}, Words)
                  : std::string(Words);
  }

  void unreached(const Report &Result) {
    constexpr size_t MostShown = 10;
    size_t Count = Result.Unreached.size();
    if (!Count)
      return;
    line("The clean run never reached {} of {}:", Count,
         counted(Result.Sites, "instrumented site"));
    for (size_t I = 0; I < std::min(Count, MostShown); ++I)
      line("  {}", place(Result.Unreached[I]));
    if (Count > MostShown)
      line("  and {} more, which --json lists", Count - MostShown);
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
    uint64_t Repeats = Result.Seen - Result.Chosen - Result.Filtered;
    std::string Text =
        counted(Result.Seen - Result.Chosen, "point") + " skipped";
    if (!Repeats)
      return Text + " by filters.";
    if (!Result.Filtered)
      return Text + ", as repeats of their contexts.";
    return Text +
           fmt::format(": {} by filters, {} as repeats of their contexts.",
                       Result.Filtered, Repeats);
  }

  static std::string excused(const Report &Result) {
    std::string Text;
    if (!Result.Known.empty())
      Text += fmt::format(" {} known from the baseline.", Result.Known.size());
    if (!Result.Suppressed.empty())
      Text += fmt::format(" {} suppressed.", Result.Suppressed.size());
    return Text;
  }

  std::string verdict(const Report &Result) const {
    if (!Result.Findings.empty())
      return paint(Red, counted(Result.Findings.size(), "finding") + ".");
    return Result.Unjudged.empty()
               ? paint(Green, "No findings.")
               : paint(Yellow, "No findings, but the sweep is incomplete.");
  }

  std::string place(const Frame &At) const {
    return fmt::format(
        "{}  {}",
        paint(Bold, printable(At.Function.empty() ? "??" : At.Function)),
        paint(Cyan, printable(At.location())));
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
    constexpr unsigned MostCallers = 8;
    for (unsigned Count = 0; At != End; ++Count) {
      if (Count == MostCallers && End - At > 1)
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

  void scene(const Scene &Told, bool Briefly = false) {
    const Frame *At = Told.subject();
    if (!At)
      return;
    const Frame *End = Told.Frames.data() + Told.Frames.size();
    std::string Inside;
    if (At != Told.Frames.data() && !At[-1].Function.empty() &&
        !startsWith(At[-1].Function, "__clang"))
      Inside = paint(Faint, "  (inside " + printable(At[-1].Function) + ")");
    line("  {} {}{}{}", printable(Told.Before), place(*At),
         Told.After.empty() ? "" : "  " + printable(Told.After), Inside);
    source(*At);
    if (!Briefly && At + 1 != End && !wasShown(At[1]))
      callers(At + 1, End);
    Shown.insert(Shown.end(), At + 1, End);
  }

  void pathStep(const PathStep &Taken) {
    if (Taken.How == "cut")
      return line("     {}", paint(Faint, "the rest is left out"));
    line("     {}  {}{}{}", place(Taken.Where), printable(Taken.words()),
         Taken.Times > 1 ? fmt::format(" ({} times)", Taken.Times) : "",
         Taken.DropsError
             ? paint(Yellow, "  <- the error turns into success here")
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

  void failedCall(const Finding &Found) {
    const FailedCall &Failed = Found.Injected[0];
    std::string Call = Failed.Size
                           ? fmt::format("{}({})", Failed.Call, *Failed.Size)
                           : Failed.Call;
    const char *Verb = Failed.Manner == "short"       ? "comes up short"
                       : Failed.Manner == "interrupt" ? "is interrupted"
                                                      : "fails";
    scene({fmt::format("when {} {} in",
                       Failed.Manner.empty() ? Call : Failed.Call, Verb),
           Failed.Frames,
           !Found.Persistent       ? ""
           : Failed.Manner.empty() ? "and memory stays short"
                                   : "and later calls do too"});
  }

  bool Colour;
  std::string Text;
  Sources Files;
  /// Within one finding, what need not be repeated.
  Stack Shown;
  std::set<std::pair<std::string, unsigned>> Quoted;
};

} // namespace

std::string writeFindings(const Report &Result, bool Colour) {
  Page Written(Colour);
  for (const Finding &Each : Result.Findings)
    Written.finding(Each, Red, kindName(Each.What));
  for (const Finding &Each : Result.Reachable)
    Written.finding(Each, Yellow, "still reachable");
  return Written.take();
}

std::string writeSummary(const Report &Result, bool Colour) {
  Page Written(Colour);
  Written.summary(Result);
  return Written.take();
}

} // namespace ot
