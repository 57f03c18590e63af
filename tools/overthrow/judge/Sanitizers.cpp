// The reports of AddressSanitizer and UndefinedBehaviorSanitizer, as faults.
#include "judge/Incidents.h"

#include "support/Text.h"

namespace ot {

static Kind kindOfError(std::string_view Error) {
  static constexpr std::pair<std::string_view, Kind> Known[] = {
      {"double-free", Kind::DoubleFree},
      {"attempting free on", Kind::InvalidFree},
      {"bad-free", Kind::InvalidFree},
      {"-mismatch", Kind::MismatchedFree},
      {"use-after-", Kind::UseAfterFree},
      {"heap-buffer-overflow", Kind::HeapBufferOverflow},
      {"container-overflow", Kind::HeapBufferOverflow},
      {"stack-buffer-", Kind::StackBufferOverflow}};
  for (auto [Words, What] : Known)
    if (contains(Error, Words))
      return What;
  return Kind::Crash;
}

/// The lines that say what happened, without the stacks and the dumps.
static std::string essence(std::string_view Report) {
  std::string Lines;
  for (std::string_view Line : split(Report, '\n'))
    if (startsWith(Line, "READ of") || startsWith(Line, "WRITE of") ||
        contains(Line, " is located ") || contains(Line, "<== Memory access"))
      Lines += (Lines.empty() ? "" : "\n") + std::string(trim(Line));
  return Lines;
}

Incident
judgeSanitizerReport(Evidence &Case,
                     const Recorded<protocol::SanitizerFacts> &Record) {
  Fault Bug = Case.faultAt({Record.Where.Frames, ""}, "it is detected in");
  // The sanitizer's own frames say nothing.
  Stack &Frames = Bug.Where.Frames;
  if (const Frame *Users = firstUsersFrame(Frames))
    Frames.erase(Frames.begin(), Frames.begin() + (Users - Frames.data()));

  std::string_view Report = Record.Where.Text;

  constexpr std::string_view Address = "AddressSanitizer: ";
  size_t Start = Report.find(Address);
  if (Start == std::string_view::npos) {
    std::vector<std::string_view> Lines = split(Report, '\n');
    Bug.Summary = Lines.front();
    Bug.Message = Lines.back();
    Case.blame(Bug, contains(lowercase(Report), "null") ? Symptom::NullPointer
                                                        : Symptom::Other);
    return {std::move(Bug)};
  }

  std::string_view Headline = split(Report.substr(Start), '\n')[0];
  Bug.What = kindOfError(Headline);
  Bug.Summary =
      Headline.substr(0, std::min(Headline.find(" on "), Headline.find(" 0x")));
  if (contains(Bug.Summary, kindName(Bug.What)))
    Bug.Summary = "found by AddressSanitizer";
  Bug.Message = essence(Report);
  BlockHistory Block(Case, Record.Incident);
  if (Bug.What == Kind::DoubleFree)
    Bug.Where.Before = "the block is freed again in";
  Case.blame(Bug,
             Bug.What == Kind::DoubleFree     ? Symptom::DoubleFree
             : Bug.What == Kind::UseAfterFree ? Symptom::UseAfterFree
                                              : Symptom::Other,
             {Block.Freed}, nullptr, Block.Context);
  Block.explain(Bug);
  return {std::move(Bug), false, /*EndsProcess=*/true};
}

} // namespace ot
