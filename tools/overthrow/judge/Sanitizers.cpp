// The reports of AddressSanitizer and UndefinedBehaviorSanitizer, as faults.
#include "judge/Incidents.h"

#include "judge/Blame.h"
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

Incident judgeSanitizerReport(Evidence &Case,
                              const Recorded<protocol::SanitizerFacts> &Got) {
  Fault Found = Case.faultAt({Got.Where.Frames, ""});
  // The sanitizer's own frames say nothing.
  Stack &Frames = Found.Where.Frames;
  if (const Frame *Users = firstUsersFrame(Frames))
    Frames.erase(Frames.begin(), Frames.begin() + (Users - Frames.data()));
  Found.Where.Before = "it is detected in";
  Found.Cause = byCall(callerBehindWrappers(Frames));
  std::string_view Report = Got.Where.Text;

  constexpr std::string_view Address = "AddressSanitizer: ";
  size_t Start = Report.find(Address);
  if (Start == std::string_view::npos) {
    std::vector<std::string_view> Lines = split(Report, '\n');
    Found.Summary = Lines.front();
    Found.Message = Lines.back();
    if (contains(lowercase(Report), "null"))
      blameUncheckedCall(Case, Found);
    return {std::move(Found)};
  }

  std::string_view Headline = split(Report.substr(Start), '\n')[0];
  Found.What = kindOfError(Headline);
  Found.Summary =
      Headline.substr(0, std::min(Headline.find(" on "), Headline.find(" 0x")));
  if (contains(Found.Summary, kindName(Found.What)))
    Found.Summary = "found by AddressSanitizer";
  Found.Message = essence(Report);
  History Block(Case, Got.Incident);
  if (Found.What == Kind::DoubleFree)
    blameDoubleFree(Case, Found, Block);
  else if (Found.What == Kind::UseAfterFree && !Block.Freed.empty())
    Found.Cause = byCall(callerBehindWrappers(Block.Freed));
  Block.explain(Found);
  return {std::move(Found), false, /*EndsProcess=*/true};
}

} // namespace ot
