#include "commands/Foreground.h"

#include "judge/Findings.h"
#include "report/Console.h"
#include "support/Subprocess.h"
#include "support/Text.h"

namespace ot {

Report announceVerdict(const Verdict &Decided,
                       const protocol::RunConfig &Config,
                       std::vector<std::string> Notes,
                       const std::string &Replay) {
  Report Result;
  Findings Found, Reachable;
  for (const Charge &Each : Decided.Charges)
    Found.add(Each, Config, 0);
  for (const Charge &Each : Decided.Reachable)
    Reachable.add(Each, Config, 0);
  auto Same = [&](const protocol::RunConfig &) { return Replay; };
  Result.Findings = Found.list(Same);
  Result.Reachable = Reachable.list(Same);
  Result.Notes = std::move(Notes);
  Result.Trials = 1;

  ++Result.Outcomes[static_cast<size_t>(Decided.Result)];
  if (!Decided.Shortcoming.empty())
    Result.Unjudged[Decided.Shortcoming] = 1;

  std::string Text = writeFindings(Result, isFancyTerminal(STDERR_FILENO));
  for (const std::string &Note : Result.Notes)
    Text += "overthrow: note: " + printable(Note) + "\n";
  if (!Decided.Shortcoming.empty())
    Text += "overthrow: incomplete: " + printable(Decided.Shortcoming) + "\n";
  if (!Result.Findings.empty())
    Text += "overthrow: " + counted(Result.Findings.size(), "finding") + "\n";
  else if (Decided.Result == Outcome::GaveUp)
    Text += "overthrow: the program gave up on purpose, which is no finding\n";
  writeAll(STDERR_FILENO, Text);
  return Result;
}

int exitStatus(int WaitStatus, const Report &Result) {
  return Result.exitCode() == ExitClean ? statusOf(WaitStatus)
                                        : Result.exitCode();
}

} // namespace ot
