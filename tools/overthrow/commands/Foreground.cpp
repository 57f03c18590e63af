#include "commands/Foreground.h"

#include "judge/Findings.h"
#include "report/Formats.h"
#include "report/Wording.h"
#include "support/Subprocess.h"
#include "support/Text.h"

namespace ot {

Report announceVerdict(const Verdict &Judgement, std::vector<std::string> Notes,
                       const std::string &Replay) {
  Report Result = reportOnRun(Judgement, Replay);
  Result.Notes = std::move(Notes);

  std::string Text =
      writeFindings(Result, isFancyTerminal(StandardError), /*InFull=*/true);
  for (const std::string &Note : Result.Notes)
    Text += "overthrow: note: " + printable(Note) + "\n";
  if (Judgement.Unjudged)
    Text += "overthrow: incomplete: " +
            printable(reasonWords(*Judgement.Unjudged)) + "\n";
  if (!Result.Findings.empty())
    Text += "overthrow: " + counted(Result.Findings.size(), "finding") + "\n";
  else if (Judgement.Result == Outcome::GaveUp)
    Text += "overthrow: the program gave up on purpose, which is no finding\n";
  writeAll(StandardError, Text);
  return Result;
}

int exitStatus(int WaitStatus, const Report &Result) {
  return Result.exitCode() == ExitClean ? statusOf(WaitStatus)
                                        : Result.exitCode();
}

} // namespace ot
