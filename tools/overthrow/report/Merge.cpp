#include "report/Merge.h"

#include <algorithm>
#include <utility>

namespace ot {

template <typename T, typename Test>
static void addMissing(std::vector<T> &Into, const std::vector<T> &More,
                       Test IsSame) {
  for (const T &Each : More)
    if (std::none_of(Into.begin(), Into.end(),
                     [&](const T &Known) { return IsSame(Known, Each); }))
      Into.push_back(Each);
}

/// Lists each line where one of the error paths starts, and its fingerprint.
/// Lines that read alike each count, since a baseline counts them.
static void mergePaths(Finding &Shown, const Finding &Other) {
  using Line = std::pair<std::string, unsigned>;
  std::map<Line, Stack> Starts;
  std::map<Line, std::string> Fingerprints;
  std::vector<std::string> Unpaired;
  for (const Finding *Each : {static_cast<const Finding *>(&Shown), &Other}) {
    std::map<Line, Stack> Own;
    auto Take = [&](const Stack &Call) {
      if (!Call.empty())
        Own.try_emplace({Call[0].Function, Call[0].Line}, Call);
    };
    Take(Each->Start);
    for (const StackNote &Note : Each->Related)
      if (Note.IsPathStart)
        Take(Note.Frames);
    if (auto Path = Each->Paths.begin(); Own.size() == Each->Paths.size())
      for (const auto &[Key, Call] : Own)
        Fingerprints.try_emplace(Key, *Path++);
    else
      addMissing(Unpaired, Each->Paths, std::equal_to<>());
    Starts.merge(Own);
  }
  Shown.Paths.clear();
  for (auto &[Key, Fingerprint] : Fingerprints)
    Shown.Paths.push_back(std::move(Fingerprint));
  addMissing(Shown.Paths, Unpaired, std::equal_to<>());
  if (!Shown.Start.empty())
    Starts.erase({Shown.Start[0].Function, Shown.Start[0].Line});
  Shown.Related.erase(
      std::remove_if(Shown.Related.begin(), Shown.Related.end(),
                     [](const StackNote &Each) { return Each.IsPathStart; }),
      Shown.Related.end());
  for (auto &[Key, Call] : Starts)
    Shown.Related.push_back({PathStartCaption, std::move(Call), "", 0, true});
}

/// Adds to `Shown` what the trials behind `Other` say.
static void absorb(Finding &Shown, const Finding &Other) {
  Shown.Trials += Other.Trials;
  Shown.Flaky &= Other.Flaky;
  if (Shown.Root.empty() && Shown.What == Kind::Leak)
    Shown.Root = Other.Root;
  addMissing(Shown.Injected, Other.Injected,
             [](const FailedCall &A, const FailedCall &B) {
               return (!A.Context.empty() && A.Context == B.Context) ||
                      (A.How == B.How && A.Call == B.Call &&
                       isSameStack(A.Frames, B.Frames));
             });
  addMissing(Shown.Tests, Other.Tests, std::equal_to<>());
  mergePaths(Shown, Other);
}

static auto rankOf(const Finding &Found) {
  return std::tuple(Found.Persistent, Found.Chain, Found.Order);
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
      absorb(*Known, Each);
    }
  }
  std::stable_sort(
      Into.begin(), Into.end(),
      [](const Finding &A, const Finding &B) { return rankOf(A) < rankOf(B); });
}

/// Where many calls fail, the one that is blamed may only have been nearby. So
/// the same block lost, or the same crash, counts as the bug that is known.
static bool isVariantOf(const Finding &Each, const Finding &Known) {
  auto Shows = [&](const Finding &Other) {
    return Other.What == Each.What && !Other.Injected.empty() &&
           Other.Fault.isSamePlace(Each.Fault);
  };
  return (Each.Persistent || Each.Chain > 1) &&
         Each.What != Kind::WrongOutput &&
         (Shows(Known) ||
          std::any_of(Known.Symptoms.begin(), Known.Symptoms.end(), Shows));
}

void foldSymptoms(std::vector<Finding> &Findings) {
  // Wrong output is blamed on the ignored result itself.
  auto Rank = [](const Finding &Each) {
    return std::tuple(Each.What != Kind::WrongOutput, severityOf(Each.What),
                      Each.Root != Each.Fingerprint);
  };
  std::vector<Finding> Folded;
  for (Finding &Each : Findings) {
    auto Same =
        std::find_if(Folded.begin(), Folded.end(), [&](const Finding &Other) {
          return !Each.Root.empty() && Other.Root == Each.Root;
        });
    if (Same == Folded.end()) {
      Same =
          std::find_if(Folded.begin(), Folded.end(), [&](const Finding &Other) {
            return isVariantOf(Each, Other);
          });
    } else if (Rank(Each) < Rank(*Same)) {
      std::swap(Each, *Same);
      std::swap(Each.Symptoms, Same->Symptoms);
    }
    if (Same == Folded.end()) {
      Folded.push_back(std::move(Each));
    } else {
      Same->Symptoms.push_back(std::move(Each));
    }
  }
  Findings = std::move(Folded);
}

void unfoldSymptoms(std::vector<Finding> &Findings) {
  std::vector<Finding> Symptoms;
  for (Finding &Each : Findings)
    for (Finding &Symptom : std::exchange(Each.Symptoms, {}))
      Symptoms.push_back(std::move(Symptom));
  if (!Symptoms.empty())
    mergeFindings(Findings, Symptoms);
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
    Known.NeedsFailure &= Each.NeedsFailure;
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
                    &Report::OfTests, &Report::Reachable}) {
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
  for (auto Count : {&Report::Chosen, &Report::Chained, &Report::Tried,
                     &Report::Trials, &Report::Forked})
    Into.*Count += More.*Count;
  for (size_t I = 0; I < Into.Outcomes.size(); ++I)
    Into.Outcomes[I] += More.Outcomes[I];
  for (const auto &[Why, Points] : More.Unjudged)
    Into.Unjudged[Why] += Points;
  for (const auto &[Why, Points] : More.Rerun)
    Into.Rerun[Why] += Points;
  Into.IsSuite |= More.IsSuite;
  Into.OnlyAllocations &= More.OnlyAllocations;
  Into.Seconds += More.Seconds;
  Into.Workers = std::max(Into.Workers, More.Workers);
  addMissing(Into.Notes, More.Notes, std::equal_to<>());
  mergeMaps(Into, More);
}

} // namespace ot
