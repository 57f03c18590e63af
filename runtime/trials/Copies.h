// The fork engine: at each point of the fork queue, a copy of the
// process takes the failure while the original waits, and then goes on. In a
// shared pass, a snapshot does the waiting for it.
#ifndef OT_TRIALS_COPIES_H
#define OT_TRIALS_COPIES_H

#include "overthrow/protocol.h"

namespace __ot {

/// The queue's first point in this context of this process, or null.
protocol::ForkPoint *findForkPoint(uint64_t Context);

/// Counts an occurrence of the context that starts at `First`, and tries it if
/// it is queued. Returns the queue's entry in a copy, whose call is to fail,
/// and else null. Needs a RecursionGuard.
const protocol::ForkPoint *tryOnCopies(protocol::ForkPoint &First);

} // namespace __ot

#endif
