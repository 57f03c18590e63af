#include "sweep/Selection.h"

#include "support/Text.h"
#include "sweep/Changes.h"
#include "sweep/Shards.h"
#include "trial/Setup.h"

#include <numeric>

namespace ot {

static std::string whatIsLost(const Observation &Clean) {
  std::string Lines;
  for (const std::string &Note : buildNotes(Clean.Facts))
    Lines += fmt::format("note: {}\n", printable(Note));
  return Lines;
}

static std::vector<SeenContext> applyFilters(const SweepOptions &Options,
                                             Bench &Trials, Report &Result) {
  std::vector<SeenContext> Seen = seenContexts(Trials.surveys()), Kept;
  auto StackOf = [&](const SeenContext &Each) {
    return Trials.symbols().resolve(*Each.Where);
  };
  Changes *Changed = Options.Changed.get();
  if (Changed) {
    for (const SeenContext &Each : Seen)
      Changed->learn(StackOf(Each));
    if (!Seen.empty() && !Changed->seesSource())
      fail<NothingToSweep>(
          "--changed-since: no stack has a line in {}; was the program "
          "built from there, with line tables?",
          Changed->top());
  }
  Filter Wanted = Options.Wanted;
  uint64_t Admitted = 0;
  for (const SeenContext &Each : Seen) {
    Result.Seen += Each.Occurrences;
    bool Admits = Wanted.empty() || Wanted.admits(StackOf(Each));
    Admitted += Admits;
    if (Admits && (!Changed || Changed->touch(StackOf(Each))))
      Kept.push_back(Each);
    else
      Result.Filtered += Each.Occurrences;
  }
  if (!Result.Seen)
    fail<NothingToSweep>(
        "'{}' reached no {} that could be failed. Give it input that "
        "makes it work, and compile its libraries with overthrow-cc too, with "
        "alloc among any --ot-modules; if "
        "it calls activateOverthrower, only its active, unpaused regions "
        "count, and if it marks its tests, only those.\n{}It {}",
        Options.Command[0],
        Options.Calls.isDefault() ? "allocation" : "chosen call",
        whatIsLost(Trials.cleanRun()), describeEnding(Trials.cleanRun()));
  if (!Admitted)
    fail<NothingToSweep>(
        "--only and --skip leave none of the command's {} allocations",
        Result.Seen);
  if (Kept.empty())
    Result.Notes.emplace_back("no point touches a changed line");
  for (const std::string &Rule : Wanted.unusedRules())
    Result.Notes.push_back(Rule + " matches no allocation");
  return Kept;
}

Selection selectPoints(const SweepOptions &Options, Bench &Trials,
                       Ledger &Account) {
  Report &Result = Account.Result;
  std::vector<SeenContext> Kept = applyFilters(Options, Trials, Result);
  std::vector<protocol::Point> All = choosePoints(Kept, Options.Points);
  std::vector<size_t> Share(All.size());
  std::iota(Share.begin(), Share.end(), 0);
  if (Options.Own.Count)
    Share = shareOf(Options.Own, All, Kept, describeJudging(Options),
                    Result.Shards);
  Selection Left;
  for (size_t Place : Share)
    if (!Account.isJudged(All[Place])) {
      Left.Points.push_back(All[Place]);
      Left.Orders.push_back(Place + 1);
    }
  // A few points may come and go with the address layout.
  if ((Share.size() - Left.Points.size()) * 10 < Result.Tried * 9)
    fail("cannot resume from '{}': its points are not this sweep's; has the "
         "input, a filter or the shard changed?",
         Options.ResumePath);
  if (Result.Tried)
    Result.Notes.push_back(fmt::format("{} had judged {}", Options.ResumePath,
                                       counted(Result.Tried, "point")));
  Result.Chosen = Result.Tried + Left.Points.size();
  return Left;
}

} // namespace ot
