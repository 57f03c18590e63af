#include "commands/Commands.h"

#include "report/Baseline.h"
#include "report/Console.h"
#include "report/Json.h"
#include "report/Suppressions.h"
#include "support/Descriptor.h"
#include "support/Files.h"
#include "sweep/Sweep.h"

namespace ot {

int sweepCommand(const SweepOptions &Options) {
  if (!Options.JsonPath.empty())
    checkReplaceable(Options.JsonPath, Options.Command[0]);
  // A bad file is refused before the work, not after it.
  Suppressions Excuses;
  for (const std::string &Path : Options.SuppressionFiles)
    Excuses.load(Path);
  std::optional<Baseline> Old;
  if (!Options.BaselinePath.empty())
    Old.emplace(Options.BaselinePath);

  Report Result = sweep(Options);
  Excuses.apply(Result);
  if (Old)
    Old->apply(Result);
  int Console = Options.JsonPath == "-" ? STDERR_FILENO : STDOUT_FILENO;
  bool Colour = isFancyTerminal(Console);
  bool Printed = writeAll(Console, writeFindings(Result, Colour) +
                                       writeSummary(Result, Colour));
  int Error = errno;
  if (!Options.JsonPath.empty())
    replaceFile(Options.JsonPath, writeJson(Result));
  if (errno = Error; !Printed && Error != EPIPE)
    failWithErrno("cannot print the report");
  return Result.exitCode();
}

} // namespace ot
