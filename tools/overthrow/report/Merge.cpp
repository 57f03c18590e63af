#include "report/Merge.h"

#include <algorithm>
#include <utility>

namespace ot {

static bool isSameStack(const Stack &A, const Stack &B) {
  return std::equal(
      A.begin(), A.end(), B.begin(), B.end(),
      [](const Frame &X, const Frame &Y) { return X.isSameCall(Y); });
}

template <typename T, typename Test>
static void addMissing(std::vector<T> &Into, const std::vector<T> &More,
                       Test IsSame) {
  for (const T &Each : More)
    if (std::none_of(Into.begin(), Into.end(),
                     [&](const T &Known) { return IsSame(Known, Each); }))
      Into.push_back(Each);
}

/// Lists each line where another of the error paths starts. Returns how many
/// of them are new to `Shown`.
static size_t mergeStarts(Finding &Shown, const Finding &Other) {
  std::map<std::pair<std::string, unsigned>, Stack> Starts;
  auto Take = [&](const Stack &Call) {
    if (!Call.empty())
      Starts.try_emplace({Call[0].Function, Call[0].Line}, Call);
  };
  auto TakeAll = [&](const Finding &From) {
    Take(From.Start);
    for (const StackNote &Each : From.Related)
      if (Each.IsPathStart)
        Take(Each.Frames);
    return Starts.size();
  };
  size_t Before = TakeAll(Shown), After = TakeAll(Other);
  if (!Shown.Start.empty())
    Starts.erase({Shown.Start[0].Function, Shown.Start[0].Line});
  Shown.Related.erase(
      std::remove_if(Shown.Related.begin(), Shown.Related.end(),
                     [](const StackNote &Each) { return Each.IsPathStart; }),
      Shown.Related.end());
  for (auto &[Line, Call] : Starts)
    Shown.Related.push_back({PathStartCaption, std::move(Call), "", 0, true});
  return After - Before;
}

/// Two paths that start on lines that read alike have the same fingerprint,
/// which then stands twice: a baseline counts them.
static void mergePaths(Finding &Shown, Finding Other) {
  std::vector<std::string> Ours = std::exchange(Shown.Paths, {});
  std::sort(Ours.begin(), Ours.end());
  std::sort(Other.Paths.begin(), Other.Paths.end());
  if (mergeStarts(Shown, Other) == Other.Paths.size())
    std::merge(Ours.begin(), Ours.end(), Other.Paths.begin(), Other.Paths.end(),
               std::back_inserter(Shown.Paths));
  else
    std::set_union(Ours.begin(), Ours.end(), Other.Paths.begin(),
                   Other.Paths.end(), std::back_inserter(Shown.Paths));
}

/// Adds to `Shown` what the trials behind `Other` say.
static void absorb(Finding &Shown, Finding Other) {
  Shown.Trials += Other.Trials;
  Shown.Flaky &= Other.Flaky;
  addMissing(Shown.Injected, Other.Injected,
             [](const FailedCall &A, const FailedCall &B) {
               return (!A.Context.empty() && A.Context == B.Context) ||
                      isSameStack(A.Frames, B.Frames);
             });
  addMissing(Shown.Tests, Other.Tests, std::equal_to<>());
  mergePaths(Shown, std::move(Other));
}

static auto rankOf(const Finding &Found) {
  return std::pair(Found.Persistent, Found.Order);
}

void mergeFindings(std::vector<Finding> &Into,
                   const std::vector<Finding> &More) {
  for (Finding Each : More) {
    auto Known =
        std::find_if(Into.begin(), Into.end(),
                     [&](const Finding &Other) { return Other.Id == Each.Id; });
    if (Known == Into.end()) {
      Into.push_back(std::move(Each));
    } else if (Each.Injected.empty()) {
      // Every part repeats the clean run's faults, so they are not added up.
      addMissing(Known->Tests, Each.Tests, std::equal_to<>());
    } else {
      if (!Known->Injected.empty() && rankOf(Each) < rankOf(*Known))
        std::swap(Each, *Known);
      absorb(*Known, std::move(Each));
    }
  }
  std::stable_sort(
      Into.begin(), Into.end(),
      [](const Finding &A, const Finding &B) { return rankOf(A) < rankOf(B); });
}

SitePlace placeOf(const Frame &Site) {
  return {Site.File, Site.Line, Site.Column, Site.Line ? "" : Site.Function};
}

void mergeSites(std::vector<ReachedSite> &Into,
                const std::vector<ReachedSite> &More) {
  Into.insert(Into.end(), More.begin(), More.end());
  std::map<SitePlace, ReachedSite> ByPlace;
  for (const ReachedSite &Each : Into) {
    ReachedSite &Known =
        ByPlace.try_emplace(placeOf(Each.Where), Each).first->second;
    Known.State = std::max(Known.State, Each.State);
    Known.IsListed |= Each.IsListed;
  }
  Into.clear();
  for (auto &[Place, Site] : ByPlace)
    Into.push_back(std::move(Site));
}

/// A site is unreached if no sweep reached it.
static void mergeMaps(Report &Into, const Report &More) {
  mergeSites(Into.Reached, More.Reached);
  std::map<SitePlace, Frame> Unreached;
  for (const Report *Each : {static_cast<const Report *>(&Into), &More})
    for (const Frame &Site : Each->Unreached)
      Unreached.emplace(placeOf(Site), Site);
  uint64_t Listed = 0;
  for (ReachedSite &Site : Into.Reached)
    Listed += Site.IsListed |= Unreached.erase(placeOf(Site.Where)) != 0;
  Into.Sites = std::max({Into.Sites, More.Sites, Listed + Unreached.size()});
  Into.Unreached.clear();
  for (auto &[Place, Site] : Unreached)
    Into.Unreached.push_back(std::move(Site));
}

/// A finding that one part excuses and another does not stays a finding.
static void settleExcuses(std::vector<Finding> &Findings,
                          std::vector<Finding> &Excused) {
  auto Disputed = std::stable_partition(
      Excused.begin(), Excused.end(), [&](const Finding &Each) {
        return std::none_of(
            Findings.begin(), Findings.end(),
            [&](const Finding &Other) { return Other.Id == Each.Id; });
      });
  mergeFindings(Findings, {Disputed, Excused.end()});
  Excused.erase(Disputed, Excused.end());
}

void mergeReport(Report &Into, Report More, Relation How) {
  for (auto List : {&Report::Findings, &Report::Known, &Report::Suppressed,
                    &Report::Reachable}) {
    // Another sweep's points all come later.
    for (Finding &Each : More.*List)
      if (How == Relation::OtherSweep && Each.Order)
        Each.Order += Into.Seen;
    mergeFindings(Into.*List, More.*List);
  }
  settleExcuses(Into.Findings, Into.Known);
  settleExcuses(Into.Findings, Into.Suppressed);
  for (auto Count : {&Report::Seen, &Report::Filtered})
    Into.*Count = How == Relation::SameSweep
                      ? std::max(Into.*Count, More.*Count)
                      : Into.*Count + More.*Count;
  for (auto Count :
       {&Report::Chosen, &Report::Tried, &Report::Trials, &Report::Forked})
    Into.*Count += More.*Count;
  for (size_t I = 0; I < Into.Outcomes.size(); ++I)
    Into.Outcomes[I] += More.Outcomes[I];
  for (const auto &[Why, Points] : More.Unjudged)
    Into.Unjudged[Why] += Points;
  for (const auto &[Why, Points] : More.Rerun)
    Into.Rerun[Why] += Points;
  Into.OnlyAllocations &= More.OnlyAllocations;
  Into.Seconds += More.Seconds;
  Into.Workers = std::max(Into.Workers, More.Workers);
  addMissing(Into.Notes, More.Notes, std::equal_to<>());
  mergeMaps(Into, More);
}

} // namespace ot
