#include "commands/Commands.h"

#include "commands/Foreground.h"
#include "trial/Setup.h"

namespace ot {

int replayCommand(const ReplayOptions &Options) {
  Observation Run = Runner(Options.Command, trialEnvironment())
                        .runInForeground(Options.Given, {});
  requireInstrumented(Run, Options.Command[0]);
  Symbols Names;
  Judge Judging(Names);
  Verdict Decided = Options.Given.Task == protocol::Mode::Trial
                        ? Judging.judgeTrial(Run)
                        : Judging.judgeAlone(Run);
  return exitStatus(Run, announceVerdict(Run, Decided, ""));
}

} // namespace ot
