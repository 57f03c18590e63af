// Deaths by signal: crashes, failed assertions, and giving up on purpose.
#ifndef OT_JUDGE_CRASHES_H
#define OT_JUDGE_CRASHES_H

#include "judge/Fault.h"

namespace ot {

struct Death {
  Fault Found;
  /// The program's own abort, or an exception that it has no handler for.
  bool OnPurpose = false;
};

/// The first signal that the process did not survive, or null.
const Recorded<protocol::SignalFacts> *fatalSignal(const ProcessLog &Process);

Death judgeSignal(Evidence &Case,
                  const Recorded<protocol::SignalFacts> &Signal);

/// For a crash that only the exit status tells of.
Fault unrecordedCrash(Evidence &Case, int Signal);

bool isCrashSignal(int Signal);
std::string signalName(int Signal);

} // namespace ot

#endif
