#include "commands/Foreground.h"

#include "judge/Findings.h"
#include "report/Console.h"
#include "support/Text.h"
#include "trial/Setup.h"

#include <sys/wait.h>

namespace ot {

Report announceVerdict(const Observation &Run, const Verdict &Decided,
                       const std::string &Replay) {
  Report Result;
  Findings Found;
  for (const Charge &Each : Decided.Charges)
    Found.add(Each, {Run.Given.Persistent, 0}, Replay);
  Result.Findings = Found.list();
  Result.Notes = buildNotes(Run.Facts);
  Result.Trials = 1;
  Result.Seconds = Run.Seconds;
  ++Result.Outcomes[static_cast<size_t>(Decided.Result)];
  if (!Decided.Shortcoming.empty())
    Result.Unjudged[Decided.Shortcoming] = 1;

  std::string Text =
      writeFindings(Result.Findings, isFancyTerminal(STDERR_FILENO));
  for (const std::string &Note : Result.Notes)
    Text += "overthrow: note: " + printable(Note) + "\n";
  if (!Decided.Shortcoming.empty())
    Text += "overthrow: incomplete: " + printable(Decided.Shortcoming) + "\n";
  if (!Result.Findings.empty())
    Text += "overthrow: " + counted(Result.Findings.size(), "finding") + "\n";
  else if (Decided.Result == Outcome::GaveUp && Run.Facts.injectedProcess())
    Text += "overthrow: the program gave up on purpose, which is no finding\n";
  writeAll(STDERR_FILENO, Text);
  return Result;
}

int exitStatus(const Observation &Run, const Report &Result) {
  if (Result.exitCode() != ExitClean)
    return Result.exitCode();
  int Status = Run.Ended.Status;
  return WIFSIGNALED(Status) ? 128 + WTERMSIG(Status) : WEXITSTATUS(Status);
}

} // namespace ot
