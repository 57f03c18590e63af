#include "report/Baseline.h"

#include "report/Formats.h"

#include <algorithm>
#include <set>

namespace ot {

Baseline::Baseline(const std::string &Path) {
  Report Earlier = readJson(Path);
  for (const auto *List : {&Earlier.Findings, &Earlier.Known})
    Old.insert(Old.end(), List->begin(), List->end());
}

std::vector<Baseline::Match>
Baseline::pairOff(const std::vector<Finding> &New,
                  std::vector<const Finding *> &Unpaired) {
  std::vector<Match> Matches(New.size());
  auto PairBy = [&](auto IsSame) {
    for (size_t I = 0; I < New.size(); ++I) {
      if (Matches[I].IsPaired)
        continue;
      auto Partner = std::find_if(
          Unpaired.begin(), Unpaired.end(),
          [&](const Finding *Each) { return IsSame(*Each, New[I]); });
      Matches[I].IsPaired = Partner != Unpaired.end();
      if (!Matches[I].IsPaired)
        continue;
      // A new error path to an old leak is a new bug.
      const std::vector<std::string> &Paths = (*Partner)->Paths;
      Matches[I].IsExcused =
          Paths.empty() ||
          std::all_of(New[I].Paths.begin(), New[I].Paths.end(),
                      [&](const std::string &Each) {
                        return std::count(Paths.begin(), Paths.end(), Each) >=
                               std::count(New[I].Paths.begin(),
                                          New[I].Paths.end(), Each);
                      });
      Unpaired.erase(Partner);
    }
  };
  // Exact matches go first, so that a loose match cannot take their partner.
  PairBy([](const Finding &Was, const Finding &Is) {
    return Was.Id == Is.Id && Was.Fingerprint == Is.Fingerprint;
  });
  PairBy([](const Finding &Was, const Finding &Is) {
    return Was.Id == Is.Id &&
           (Was.Fingerprint.empty() || Is.Fingerprint.empty());
  });
  PairBy([](const Finding &Was, const Finding &Is) {
    return !Was.Fingerprint.empty() && Was.Fingerprint == Is.Fingerprint;
  });
  return Matches;
}

/// By the innermost functions, as earlier releases cut deep stacks short.
static std::string pathOf(const FailedCall &Failed, bool WithLines) {
  constexpr unsigned MaxFunctions = 8;
  std::string Path;
  unsigned Count = 0;
  for (const Frame &Each : Failed.Frames)
    if (Each.IsUsers && Count++ < MaxFunctions)
      Path += fmt::format("{}:{}\n", Each.Function, WithLines ? Each.Line : 0);
  return Path;
}

/// Whether earlier rules saw the same bug, and blamed it otherwise. If they
/// still have a finding of their own, only an unmoved failed call will do.
static bool isBlamedAnew(const Finding &Was, const Finding &Is, bool IsGone) {
  auto FaultFunction = [](const Finding &Found) {
    const Frame *At = firstUsersFrame(Found.Fault.Frames);
    return At ? At->Function : "";
  };
  // These two were seen only by what came of them.
  bool IsItsCause =
      Was.What != Kind::Leak &&
      (Is.What == Kind::HeapBufferOverflow || Is.What == Kind::DoubleClose);
  if (Was.Rules >= Finding::CurrentRules ||
      (!IsItsCause &&
       (Was.What != Is.What ||
        (Is.What != Kind::Hang && FaultFunction(Was) != FaultFunction(Is)))))
    return false;
  return std::find_first_of(Was.Injected.begin(), Was.Injected.end(),
                            Is.Injected.begin(), Is.Injected.end(),
                            [&](const FailedCall &A, const FailedCall &B) {
                              return pathOf(A, !IsGone) == pathOf(B, !IsGone);
                            }) != Was.Injected.end();
}

void Baseline::apply(Report &Result) const {
  Result.HasBaseline = true;
  std::vector<const Finding *> Gone;
  Gone.reserve(Old.size());
  for (const Finding &Each : Old)
    Gone.push_back(&Each);
  pairOff(Result.Known, Gone);
  std::vector<Match> Matches = pairOff(Result.Findings, Gone);
  const std::set<const Finding *> Unpaired(Gone.begin(), Gone.end());
  std::vector<Finding> Kept;
  for (size_t I = 0; I < Matches.size(); ++I) {
    Finding &Is = Result.Findings[I];
    for (const Finding &Was : Old)
      if (!Matches[I].IsPaired && isBlamedAnew(Was, Is, Unpaired.count(&Was))) {
        Matches[I].IsExcused = true;
        Gone.erase(std::remove(Gone.begin(), Gone.end(), &Was), Gone.end());
      }
    (Matches[I].IsExcused ? Result.Known : Kept).push_back(std::move(Is));
  }
  Result.Findings = std::move(Kept);
  // What is now suppressed is still there.
  pairOff(Result.Suppressed, Gone);
  // Another shard may have them.
  if (!Gone.empty() && !Result.elsewhere())
    Result.Notes.push_back(fmt::format(
        "{} of the baseline's findings {} gone{}", Gone.size(),
        Gone.size() == 1 ? "is" : "are",
        Result.Unjudged.empty() ? "" : ", or among the points not judged"));
}

} // namespace ot
