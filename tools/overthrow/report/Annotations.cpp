#include "report/Formats.h"
#include "report/Wording.h"

namespace ot {

static std::string escape(std::string_view Text, std::string_view Special) {
  std::string Escaped;
  for (char Letter : wellFormed(Text))
    if (Special.find(Letter) == std::string_view::npos)
      Escaped += Letter;
    else
      Escaped += fmt::format("%{:02X}", int{Letter});
  return Escaped;
}

static std::string property(std::string_view Text) {
  return escape(Text, "%\n:,");
}

static std::string command(std::string_view Level, std::string_view Title,
                           std::string_view Message,
                           std::string_view Place = {}) {
  return fmt::format("::{} {}title={}::{}\n", Level, Place, property(Title),
                     escape(Message, "%\n"));
}

static std::string placeOf(const Finding &Found, SourceTree &Files) {
  const Frame *At = Files.anchor(Found);
  if (!At || !Files.holds(*At))
    return {};
  std::string Place = fmt::format("file={},", property(Files.path(At->File)));
  if (At->Line)
    Place += fmt::format("line={},", At->Line);
  if (At->Line && At->Column)
    Place += fmt::format("col={},", At->Column);
  return Place;
}

std::string writeAnnotations(const Report &Result, const std::string &Root) {
  // GitHub shows only the first few of each level, so the verdict leads.
  std::string Text;
  if (!Result.Unjudged.empty())
    Text = command("error", "Overthrow: incomplete", incompleteWords(Result));
  std::string Summary =
      tallyWords(Result) + " " + verdictWords(Result) + excusedWords(Result);
  for (const std::string &Note : Result.Notes)
    Summary += "\nnote: " + Note;
  Text += command("notice", "Overthrow", Summary);

  SourceTree Files(Root);
  for (const Listed &Each : allFindings(Result))
    Text += command(Each.Status == Standing::New         ? "error"
                    : Each.Status == Standing::Reachable ? "warning"
                                                         : "notice",
                    Each.headline(), describeFinding(Each.Found, Files),
                    placeOf(Each.Found, Files));
  return Text;
}

} // namespace ot
