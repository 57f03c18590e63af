#include "report/Baseline.h"

#include "report/Formats.h"

#include <algorithm>

namespace ot {

Baseline::Baseline(const std::string &Path) {
  Report Earlier = readJson(Path);
  for (const auto *List : {&Earlier.Findings, &Earlier.Known})
    for (const Finding &Each : *List)
      Old.push_back({Each.Id, Each.Fingerprint, Each.Paths});
}

std::vector<bool> Baseline::pairOff(const std::vector<Finding> &New,
                                    std::vector<Entry> &Unpaired) {
  std::vector<bool> Paired(New.size()), Excused(New.size());
  auto PairBy = [&](auto IsSame) {
    for (size_t I = 0; I < New.size(); ++I) {
      if (Paired[I])
        continue;
      auto Partner =
          std::find_if(Unpaired.begin(), Unpaired.end(),
                       [&](const Entry &Each) { return IsSame(Each, New[I]); });
      Paired[I] = Partner != Unpaired.end();
      if (!Paired[I])
        continue;
      // A new error path to an old leak is a new bug.
      const std::vector<std::string> &Paths = Partner->Paths;
      Excused[I] =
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
  PairBy([](const Entry &Was, const Finding &Is) {
    return Was.Id == Is.Id && Was.Fingerprint == Is.Fingerprint;
  });
  PairBy([](const Entry &Was, const Finding &Is) {
    return Was.Id == Is.Id &&
           (Was.Fingerprint.empty() || Is.Fingerprint.empty());
  });
  PairBy([](const Entry &Was, const Finding &Is) {
    return !Was.Fingerprint.empty() && Was.Fingerprint == Is.Fingerprint;
  });
  return Excused;
}

void Baseline::apply(Report &Result) const {
  std::vector<Entry> Gone = Old;
  pairOff(Result.Known, Gone);
  std::vector<bool> IsKnown = pairOff(Result.Findings, Gone);
  std::vector<Finding> Kept;
  for (size_t I = 0; I < IsKnown.size(); ++I)
    (IsKnown[I] ? Result.Known : Kept).push_back(std::move(Result.Findings[I]));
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
