#include "commands/Commands.h"

#include "support/Files.h"
#include "sweep/Changes.h"
#include "sweep/Profiles.h"
#include "sweep/Sweep.h"

namespace ot {

int sweepAndPublish(const SweepRequest &Asked,
                    const std::function<Report(const SweepOptions &)> &Work) {
  std::string Program = Asked.Command.empty() ? "" : Asked.Command[0];
  Publisher Outlet(Asked.Reports, Program);
  std::string ProfilePath = Asked.ProfilePath;
  if (!ProfilePath.empty())
    checkReplaceable(ProfilePath, Program);
  else
    ProfilePath = Asked.Own.Count
                      ? fmt::format("overthrow-{}.profdata", Asked.Own.Index)
                      : "overthrow.profdata";

  SweepOptions Options = Asked;
  Options.IsStored = !Asked.Reports.Paths.at("--json").empty();
  if (Asked.Revision)
    Options.Changed = std::make_shared<Changes>(
        *Asked.Revision, fullPath(Asked.Reports.SourceRoot));
  Profiles Coverage;
  Options.ProfileFolder = Coverage.folder();
  Report Result = Work(Options);
  Coverage.mergeInto(ProfilePath, !Asked.ProfilePath.empty(), Result);
  return Outlet.publish(std::move(Result));
}

int sweepCommand(const SweepRequest &Asked) {
  return sweepAndPublish(Asked, sweep);
}

} // namespace ot
