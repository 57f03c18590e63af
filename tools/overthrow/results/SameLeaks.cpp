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
  /// Its trials in which the owner was called only after the failure.
  std::vector<const Diagnostic *> Later;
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
    if (Seen.HasLaterOwner && Seen.Rule == "owner")
      Leak.Later.push_back(&Seen);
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
  // Two of a kind may well be two bugs, and one bug should never hide another.
  constexpr size_t Several = 3;
  // A block that is lost after several failures that came before it existed is
  // missed by the clean-up after an error, whoever held it then.
  Link([](const LeakEvidence &A, const LeakEvidence &, const Finding &B) {
    return A.Later.size() >= Several &&
           isSameStack(A.Later[0]->Where.Frames, B.Fault.Frames);
  });
  // An error path that loses another block each time drops whatever it has.
  std::map<std::set<std::string>, size_t> Sharers;
  for (const auto &[Id, Leak] : Leaks)
    ++Sharers[Leak.Contexts];
  Link([&](const LeakEvidence &A, const LeakEvidence &B, const Finding &) {
    return A.Contexts == B.Contexts && Sharers[A.Contexts] >= Several;
  });
}

} // namespace ot
