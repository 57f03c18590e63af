#include "suite/SuiteReport.h"

#include "report/Merge.h"
#include "support/Text.h"

namespace ot {

void SuiteReport::note(const std::string &Test, const std::string &Text) {
  if (std::vector<std::string> &Named = Notes[Text];
      Named.empty() || Named.back() != Test)
    Named.push_back(Test);
}

void SuiteReport::add(const std::string &Test, uint64_t Salt, Report Part) {
  if (Part.Tried)
    Tests.insert(Test);
  for (auto *List : {&Part.Findings, &Part.OfTests, &Part.Reachable})
    for (Finding &Each : *List) {
      for (std::string &Scope : Each.Tests)
        if (Scope != Test)
          Scope.insert(0, Test + ": ");
      if (Each.Tests.empty())
        Each.Tests = {Test};
    }
  for (const std::string &Text : std::exchange(Part.Notes, {}))
    note(Test, Text);
  Judged.insertAll(PointSet(Part.Resume.Judged), Salt);
  Whole.Resume.Trials += Part.Resume.Trials;
  Whole.Resume.Chained += Part.Resume.Chained;
  for (size_t I = 0; I < Whole.Resume.Outcomes.size(); ++I)
    Whole.Resume.Outcomes[I] += Part.Resume.Outcomes[I];
  Whole.Shards.Points += Part.Shards.Points;
  mergeReport(Whole, std::move(Part), Relation::OtherSweep);
}

Report SuiteReport::finish() const {
  Report Result = Whole;
  Result.Resume.Judged = Judged.save();
  for (const auto &[Text, Named] : Notes)
    Result.Notes.push_back(std::set(Named.begin(), Named.end()) == Tests
                               ? Text
                               : listed(Named) + ": " + Text);
  return Result;
}

} // namespace ot
