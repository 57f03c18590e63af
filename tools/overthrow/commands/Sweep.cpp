#include "commands/Commands.h"

#include "report/Console.h"
#include "report/Json.h"
#include "support/Descriptor.h"
#include "support/Files.h"
#include "sweep/Sweep.h"

namespace ot {

int sweepCommand(const SweepOptions &Options) {
  if (!Options.JsonPath.empty())
    checkReplaceable(Options.JsonPath, Options.Command[0]);
  Report Result = sweep(Options);
  int Console = Options.JsonPath == "-" ? STDERR_FILENO : STDOUT_FILENO;
  bool Colour = isFancyTerminal(Console);
  writeAll(Console, writeFindings(Result.Findings, Colour) +
                        writeSummary(Result, Colour));
  if (!Options.JsonPath.empty())
    replaceFile(Options.JsonPath, writeJson(Result));
  return Result.exitCode();
}

} // namespace ot
