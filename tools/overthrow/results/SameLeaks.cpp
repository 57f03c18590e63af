#include "results/SameLeaks.h"

#include <algorithm>

namespace ot {
namespace {

/// What all trials with one leak have in common.
struct LeakEvidence {
  /// The contexts of the failed calls that are blamed.
  std::set<std::string> Contexts;
  /// The ids of the faults that some trial shows together with it.
  std::set<std::string> Companions;
  /// Set if in some trial the owner was called only after the failure.
  const Diagnostic *Later = nullptr;
};

} // namespace

static std::map<std::string, LeakEvidence> gather(const ResultTable &Results) {
  std::map<std::string, LeakEvidence> Leaks;
  for (const Sample *Each : Results.samples()) {
    const Diagnostic &Seen = Each->Seen;
    if (Seen.What != Kind::Leak || Each->List != &Report::Findings ||
        Each->Config.Persistent || Seen.Injected.size() != 1)
      continue;
    LeakEvidence &Leak = Leaks[Seen.id()];
    Leak.Contexts.insert(Seen.Injected[0].Context);
    if (Seen.HasLaterOwner && Seen.Rule == "owner" && !Leak.Later)
      Leak.Later = &Seen;
  }
  for (const PointResult &Point : Results.Points)
    for (const TrialResult &Run : Point.Trials)
      for (const auto &[Id, Parts] : Run.Faults)
        if (auto Leak = Leaks.find(Id); Leak != Leaks.end() && !Run.Persistent)
          for (const auto &[Other, OtherParts] : Run.Faults)
            Leak->second.Companions.insert(Other);
  return Leaks;
}

void linkSameLeaks(const ResultTable &Results, std::vector<Finding> &Findings) {
  const std::map<std::string, LeakEvidence> Leaks = gather(Results);
  auto Link = [&](auto IsSameBug) {
    for (Finding &First : Findings)
      for (Finding &Other : Findings) {
        auto A = Leaks.find(First.Id), B = Leaks.find(Other.Id);
        if (A == B || A == Leaks.end() || B == Leaks.end() ||
            !Other.Root.empty() || A->second.Companions.count(Other.Id) ||
            !IsSameBug(A->second, B->second, Other))
          continue;
        if (First.Root.empty())
          First.Root = First.Fingerprint;
        Other.Root = First.Root;
      }
  };
  // A block that is lost though it did not yet exist at the failure is missed
  // by the clean-up after any error, whoever held it when that came.
  Link([](const LeakEvidence &A, const LeakEvidence &, const Finding &B) {
    return A.Later && isSameStack(A.Later->Where.Frames, B.Fault.Frames);
  });
  // One error path that loses now this and now that drops whatever it has.
  Link([](const LeakEvidence &A, const LeakEvidence &B, const Finding &) {
    return A.Contexts == B.Contexts;
  });
}

} // namespace ot
