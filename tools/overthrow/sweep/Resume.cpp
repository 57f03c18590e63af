#include "sweep/Resume.h"

#include "execution/TrialOptions.h"
#include "overthrow/hash.h"
#include "overthrow/internal/marks.h"
#include "points/PointSet.h"
#include "report/Formats.h"
#include "report/Merge.h"
#include "support/Descriptor.h"
#include "support/Files.h"
#include "support/Text.h"

#include <set>

namespace ot {

static uint64_t hashFile(const std::string &Path) {
  Descriptor File = openFile(Path, Access::Read);
  uint64_t Hash = 0;
  std::vector<uint64_t> Words(8192);
  for (ptrdiff_t Got;
       (Got = readSome(File.get(), Words.data(), Words.size() * 8)) > 0;)
    for (ptrdiff_t I = 0; I * 8 < Got; ++I)
      Hash = __ot::mixHash(Hash, std::exchange(Words[I], 0));
  return Hash;
}

void identifyBuild(const SweepOptions &Options,
                   const std::vector<Log> &CleanLogs, Checkpoint &Saved) {
  std::set<std::string> Paths;
  for (const Log &Clean : CleanLogs) {
    for (const ProcessLog &Each : Clean.Processes)
      Paths.insert(Each.Executable);
    for (const auto &[Key, Module] : Clean.Modules)
      if (!ObjectFile(Module.Path).section(OT_SOURCE_SECTION).empty())
        Paths.insert(Module.Path);
  }
  // Machines differ in their runners.
  if (!Options.KnownTests)
    Paths.insert(programOf(Options.Command));
  // By contents alone, as the same build may lie elsewhere.
  std::set<uint64_t> Hashes;
  for (const std::string &Path : Paths)
    Hashes.insert(hashFile(Path));

  uint64_t All = 0;
  for (uint64_t Each : Hashes)
    All = __ot::mixHash(All, Each);
  std::string Build = fmt::format("{:016x}", All);
  if (!Saved.Build.empty() && Saved.Build != Build)
    fail("cannot resume from '{}': the program has changed since; sweep it "
         "without --resume",
         Options.ResumePath);
  Saved.Build = Build;
}

static std::string describeSettings(const SweepOptions &Options) {
  // A longer timeout is one way to finish what was incomplete.
  TrialOptions Judging = Options;
  Judging.Timeout.reset();
  static constexpr const char *Modes[] = {"both", "once", "persistent"};
  return fmt::format("--failures {}{}{}",
                     Modes[static_cast<size_t>(Options.Modes)],
                     Options.Depth == PointOptions::DefaultDepth
                         ? ""
                         : fmt::format(" --depth {}", Options.Depth),
                     trialArguments(Judging));
}

std::string describeJudging(SweepOptions Options) {
  Options.Command.clear();
  return describeSettings(Options);
}

Report startingReport(const SweepOptions &Options) {
  Report Start;
  Start.Resume.Settings = describeSettings(Options);
  if (Options.ResumePath.empty())
    return Start;
  Report Earlier = readJson(Options.ResumePath);
  try {
    if (Earlier.Resume.Settings.empty())
      fail("it is not the report of one sweep");
    if (Earlier.Resume.Settings != Start.Resume.Settings)
      fail("it was made with\n  {}\nand not with\n  {}",
           printable(Earlier.Resume.Settings),
           printable(Start.Resume.Settings));
    Earlier.Resume.Judged = PointSet(Earlier.Resume.Judged).save();
  } catch (const std::runtime_error &Error) {
    fail("cannot resume from '{}': {}", Options.ResumePath, Error.what());
  }
  Start.Resume = Earlier.Resume;
  Start.Outcomes = Earlier.Resume.Outcomes;
  for (uint64_t Count : Start.Outcomes)
    Start.Chosen = Start.Tried += Count;
  Start.Trials = Earlier.Resume.Trials;
  Start.Chained = std::min(Earlier.Resume.Chained, Start.Tried);
  Start.Forked = std::min(Earlier.Forked, Start.Trials);
  for (const auto *List :
       {&Earlier.Findings, &Earlier.Known, &Earlier.Suppressed})
    mergeFindings(Start.Findings, *List);
  Start.OfTests = Earlier.OfTests;
  Start.Reachable = Earlier.Reachable;
  Start.Reached = Earlier.Reached;
  for (ReachedSite &Each : Start.Reached)
    if (Each.State == SiteState::Incomplete)
      Each.State = SiteState::NotTried;
  return Start;
}

} // namespace ot
