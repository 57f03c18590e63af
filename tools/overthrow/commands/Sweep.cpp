#include "commands/Commands.h"

#include "execution/Profiles.h"
#include "points/Changes.h"
#include "suite/SuiteSweep.h"
#include "support/Files.h"
#include "support/Text.h"

namespace ot {

int sweepAndPublish(const SweepRequest &Request,
                    const std::function<Report(const SweepOptions &)> &Work) {
  std::string Program = Request.Command.empty() ? "" : Request.Command[0];
  Publisher Output(Request.Reports, Program);
  std::string ProfilePath = Request.ProfilePath;
  if (!ProfilePath.empty())
    checkReplaceable(ProfilePath, Program);
  else
    ProfilePath = Request.Own.Count
                      ? fmt::format("overthrow-{}.profdata", Request.Own.Index)
                      : "overthrow.profdata";

  SweepOptions Options = Request;
  // A suite's processes run in other folders.
  if (!Options.Planned.Path.empty())
    Options.Planned.Path = fullPath(Options.Planned.Path);
  Options.NeedsBuildHash = !Request.Reports.Paths.at("--json").empty();
  // A baseline must not give way to part of a sweep.
  if (const std::string &Path = Request.Reports.Paths.at("--json");
      Options.NeedsBuildHash && Path != "-" && !isSpecialFile(Path) &&
      fullPath(Path) != fullPath(Request.Reports.BaselinePath))
    Options.RescuePath = fullPath(Path);
  if (Request.Revision)
    Options.Changed = std::make_shared<Changes>(
        *Request.Revision, fullPath(Request.Reports.SourceRoot));
  Options.SamplesContexts = Options.Points == PointChoice::Default &&
                            Options.Wanted.empty() && !Options.Changed;
  Profiles Coverage;
  Options.ProfileFolder = Coverage.folder();
  Report Result = Work(Options);
  Coverage.mergeInto(ProfilePath, !Request.ProfilePath.empty(), Result);
  return Output.publish(std::move(Result));
}

int sweepCommand(const SweepRequest &Request) {
  return sweepAndPublish(Request, sweep);
}

} // namespace ot
