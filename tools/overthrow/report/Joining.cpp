#include "report/Merge.h"

#include "support/Text.h"

#include <algorithm>
#include <set>

namespace ot {

namespace {

/// The reports of one sweep.
struct Group {
  std::vector<StoredReport *> Parts;

  /// The part that describes the sweep. A part whose clean run was stopped
  /// knows neither its build nor its points, so any other is preferred.
  const StoredReport &reference() const {
    for (const StoredReport *Each : Parts)
      if (!Each->Contents.Shards.Digest.empty())
        return *Each;
    return *Parts[0];
  }
  const Sharding &split() const { return reference().Contents.Shards; }
  std::set<uint64_t> indexes() const {
    std::set<uint64_t> All;
    for (const StoredReport *Each : Parts)
      All.insert(Each->Contents.Shards.Indexes.begin(),
                 Each->Contents.Shards.Indexes.end());
    return All;
  }
  bool isWhole() const { return indexes().size() == split().Count; }
};

} // namespace

static bool differ(const std::string &A, const std::string &B) {
  return !A.empty() && !B.empty() && A != B;
}

/// Two partial groups with no shard in common are one sweep, even if their
/// commands differ: each machine may have its own paths.
static bool complement(const Group &A, const Group &B) {
  std::set<uint64_t> Mine = A.indexes(), Theirs = B.indexes();
  return A.split().Count && B.split().Count && !A.isWhole() && !B.isWhole() &&
         std::none_of(Mine.begin(), Mine.end(),
                      [&](uint64_t Index) { return Theirs.count(Index); });
}

static std::vector<Group> groupsOf(std::vector<StoredReport> &Parts) {
  std::vector<Group> Groups;
  for (StoredReport &Part : Parts) {
    auto Home =
        std::find_if(Groups.begin(), Groups.end(), [&](const Group &Each) {
          return Each.split().Count && Part.Contents.Shards.Count &&
                 Each.reference().Contents.Command == Part.Contents.Command;
        });
    if (Home == Groups.end())
      Groups.push_back({{&Part}});
    else
      Home->Parts.push_back(&Part);
  }
  for (size_t I = 0; I < Groups.size(); ++I)
    for (size_t J = Groups.size() - 1; J > I; --J)
      if (complement(Groups[I], Groups[J])) {
        Groups[I].Parts.insert(Groups[I].Parts.end(), Groups[J].Parts.begin(),
                               Groups[J].Parts.end());
        Groups.erase(Groups.begin() + J);
      }
  return Groups;
}

static void requireAgreement(const Group &Shards) {
  const StoredReport &First = Shards.reference();
  auto Judging = [](const Report &Part) {
    return Part.Resume.Settings.substr(0, Part.Resume.Settings.find(" -- "));
  };
  std::map<uint64_t, std::string> Holders;
  for (const StoredReport *Each : Shards.Parts) {
    const Report &Part = Each->Contents;
    if (differ(Part.Resume.Build, First.Contents.Resume.Build))
      fail("'{}' and '{}' are shards of different builds; build once, and give "
           "every shard the same files",
           First.Path, Each->Path);
    if (Part.Shards.Count != Shards.split().Count)
      fail("'{}' is one of {} shards, but '{}' one of {}", First.Path,
           Shards.split().Count, Each->Path, Part.Shards.Count);
    if (differ(Judging(Part), Judging(First.Contents)))
      fail("'{}' was swept with {}, but '{}' with {}", First.Path,
           printable(Judging(First.Contents)), Each->Path,
           printable(Judging(Part)));
    for (uint64_t Index : Part.Shards.Indexes)
      if (auto [Holder, IsFirst] = Holders.try_emplace(Index, Each->Path);
          !IsFirst)
        fail("'{}' and '{}' both hold shard {}/{}", Holder->second, Each->Path,
             Index, Part.Shards.Count);
  }
}

/// A partial merge can be merged again with the shards that it lacked.
static void forgetMissing(Report &Part) {
  for (auto Each = Part.Unjudged.begin(); Each != Part.Unjudged.end(); ++Each)
    if (Each->first.Reason == IncompleteReason::ShardsMissing) {
      Part.Chosen -= Each->second;
      Part.count(Outcome::Incomplete) -= Each->second;
      Part.Unjudged.erase(Each);
      return;
    }
}

static void noteMissing(Report &Whole) {
  constexpr size_t MaxNamed = 10;
  const Sharding &Split = Whole.Shards;
  std::string Names;
  size_t Count = 0;
  for (uint64_t Index = 1; Index <= Split.Count; ++Index)
    if (!std::binary_search(Split.Indexes.begin(), Split.Indexes.end(),
                            Index) &&
        ++Count <= MaxNamed)
      Names +=
          fmt::format("{}{}/{}", Count > 1 ? ", " : "", Index, Split.Count);
  if (!Count)
    return;
  uint64_t Points = Whole.elsewhere();
  Names = fmt::format("shard{} {}{}", Count > 1 ? "s" : "", Names,
                      Count > MaxNamed ? " and more" : "");
  Whole.Unjudged[{IncompleteReason::ShardsMissing, Names}] = Points;
  Whole.count(Outcome::Incomplete) += Points;
  Whole.Chosen += Points;
}

static Report joinShards(const Group &Shards) {
  requireAgreement(Shards);
  const Report &Reference = Shards.reference().Contents;
  Report Whole;
  Whole.Command = Reference.Command;
  Whole.Resume.Build = Reference.Resume.Build;
  Whole.Resume.Settings = Reference.Resume.Settings;
  Whole.Shards = Reference.Shards;
  std::set<uint64_t> Indexes = Shards.indexes();
  Whole.Shards.Indexes.assign(Indexes.begin(), Indexes.end());
  for (StoredReport *Each : Shards.Parts) {
    if (differ(Each->Contents.Shards.Digest, Whole.Shards.Digest))
      Whole.Unjudged.try_emplace({IncompleteReason::ShardsDisagree});
    forgetMissing(Each->Contents);
    mergeReport(Whole, Each->Contents, Relation::SameSweep);
  }
  // Among threads, the machines may have counted a few points more or less.
  if (Shards.isWhole())
    Whole.Shards.Points = Whole.chosenOfCleanRun();
  noteMissing(Whole);
  return Whole;
}

Report joinReports(std::vector<StoredReport> Parts) {
  std::vector<Report> Sweeps;
  for (const Group &Each : groupsOf(Parts))
    Sweeps.push_back(Each.split().Count ? joinShards(Each)
                                        : Each.Parts[0]->Contents);
  if (Sweeps.size() == 1)
    return Sweeps[0];
  Report Whole;
  for (Report &Each : Sweeps)
    mergeReport(Whole, std::move(Each), Relation::OtherSweep);
  return Whole;
}

} // namespace ot
