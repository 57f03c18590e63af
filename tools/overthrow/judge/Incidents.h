// Bad releases, sanitizers' reports and fatal signals, in the order in which
// they came.
#ifndef OT_JUDGE_INCIDENTS_H
#define OT_JUDGE_INCIDENTS_H

#include "judge/Fault.h"

namespace ot {

struct Incident {
  Fault Found;
  /// The program's own abort, or an exception that it has no handler for.
  bool OnPurpose = false;
  bool EndsProcess = false;
};

std::vector<Incident> judgeIncidents(Evidence &Case);

/// What is known of the block that an incident is about.
struct History {
  History(Evidence &Case, uint64_t Incident);
  /// Adds where it was freed and allocated to what the fault shows.
  void explain(Fault &Found) const;

  Stack Allocated, Freed;
  std::string Allocator;
  std::optional<uint64_t> Size;
};

/// Puts a fault down to the call whose result was not checked, if one is found.
void blameUncheckedCall(Evidence &Case, Fault &Found);

void blameDoubleFree(Evidence &Case, Fault &Found, const History &Block);

Incident judgeSignal(Evidence &Case,
                     const Recorded<protocol::SignalFacts> &Got);
Incident judgeMisuse(Evidence &Case,
                     const Recorded<protocol::MisuseFacts> &Got);
Incident judgeViolation(Evidence &Case,
                        const Recorded<protocol::ViolationFacts> &Got);
Incident judgeSanitizerReport(Evidence &Case,
                              const Recorded<protocol::SanitizerFacts> &Got);

} // namespace ot

#endif
