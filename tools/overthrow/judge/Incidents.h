// Bad releases, sanitizers' reports and fatal signals, in the order in which
// they came.
#ifndef OT_JUDGE_INCIDENTS_H
#define OT_JUDGE_INCIDENTS_H

#include "judge/Leftovers.h"

namespace ot {

struct Incident {
  Fault Bug;
  /// The program's own abort, or an exception that it has no handler for.
  bool OnPurpose = false;
  bool EndsProcess = false;
};

std::vector<Incident> judgeIncidents(Evidence &Case, const Leftovers &Usual);

/// What is known of the block that an incident is about.
struct BlockHistory {
  BlockHistory(Evidence &Case, uint64_t Incident);
  /// Adds where it was freed and allocated to what the fault shows.
  void explain(Fault &Bug) const;

  Stack Allocated, Freed;
  std::string Allocator;
  /// Of its allocation.
  uint64_t Context = 0;
  std::optional<uint64_t> Size;
};

Fault judgeStraySignal(Evidence &Case, const StraySignal &Sent);
Incident judgeSignal(Evidence &Case,
                     const Recorded<protocol::SignalFacts> &Record);
Incident judgeMisuse(Evidence &Case,
                     const Recorded<protocol::MisuseFacts> &Record);
Incident judgeViolation(Evidence &Case,
                        const Recorded<protocol::ViolationFacts> &Record);
Incident judgeSanitizerReport(Evidence &Case,
                              const Recorded<protocol::SanitizerFacts> &Record);

/// For a crash that only the exit status tells of.
Fault unrecordedCrash(Evidence &Case, int Signal);

} // namespace ot

#endif
