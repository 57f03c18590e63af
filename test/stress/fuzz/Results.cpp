// The targets that end in a report, which then goes through every writer.
#include "Targets.h"

#include "judge/Findings.h"
#include "plan/InjectionLog.h"
#include "points/PointSet.h"
#include "report/Baseline.h"
#include "report/Formats.h"
#include "report/Merge.h"
#include "report/Suppressions.h"
#include "support/Files.h"

namespace ot {

static void writeConsole(const Report &Result) {
  std::string Console =
      writeFindings(Result, false) + writeSummary(Result, false);
  require(Console.find_first_of(std::string_view("\033\0", 2)) ==
              std::string::npos,
          "foreign text cannot steer the terminal");
}

static void writeEverything(const Report &Result) {
  writeConsole(Result);
  for (auto Write : {writeSarif, writeJUnit, writeHtml, writeAnnotations})
    Write(Result, startFolder());
  try {
    require(readJson(asFile(writeJson(Result))).exitCode() == Result.exitCode(),
            "a stored report keeps its verdict");
  } catch (const std::runtime_error &Refusal) {
    require(false, Refusal.what());
  }
}

/// Whatever a trial writes, the sweep has to go on.
void fuzzRecords(const std::string &Input) try {
  static Symbols Names;
  Observation Run;
  Run.Facts = parseRecords(Input);
  // Records come in eights, so the bytes left over are free to say the rest.
  Run.Config.Persistent = Input.size() & 1;
  Run.Stopped = Input.size() & 2 ? Stop::Spinning : Stop::None;
  Judge Deciding(Names, /*Strict=*/Input.size() & 4);
  Verdict Decided = Deciding.judgeTrial(Run);
  Report Result = reportOnRun(Decided, "replay");
  for (const Verdict &Each :
       {Deciding.judgeTrial(Run, &Decided), Deciding.acceptCleanRun(Run)})
    mergeFindings(Result.Findings, reportOnRun(Each, "replay").Findings);
  // The other formats take nine tenths of the time, and have their own target.
  constexpr size_t OneIn = 32;
  (std::hash<std::string>()(Input) % OneIn ? writeConsole
                                           : writeEverything)(Result);
  describeInjections(Run.Facts);
  injectionsAsPlan(Run.Facts);
  injectionsAsOptions(Run.Facts);
} catch (const std::runtime_error &Refusal) {
  require(false, Refusal.what());
}

void fuzzReport(const std::string &Input) {
  Report Read = readJson(asFile(Input));
  Report Excused = Read;
  Baseline(asFile(Input)).apply(Excused);
  writeConsole(joinReports({{"one", Read}}));
  writeEverything(joinReports({{"one", Read}, {"other", Excused}}));
  PointSet(Read.Resume.Judged).save();
}

void fuzzSuppressions(const std::string &Input) {
  Frame Call = parseSite("src/tree.c:12:3\tTree::insert(int)");
  Report Result;
  Finding &Found = Result.Findings.emplace_back();
  Found.Id = "0123abcd";
  Found.What = Kind::Leak;
  Found.Fault.Frames = {Call};
  Found.Injected.push_back({"malloc", 8, {Call}});
  Suppressions Excuses;
  Excuses.load(asFile(Input));
  Excuses.apply(Result);
  require(Result.Findings.size() + Result.Suppressed.size() == 1,
          "a finding is kept or suppressed");
  writeConsole(Result);
}

} // namespace ot
