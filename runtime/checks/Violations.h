// What a built-in check has found. Needs a RecursionGuard.
#ifndef OT_CHECKS_VIOLATIONS_H
#define OT_CHECKS_VIOLATIONS_H

#include "heap/Blocks.h"
#include "overthrow/kinds.h"
#include "overthrow/records.h"

namespace __ot {

struct Violation {
  protocol::Violation What;
  /// One line, with no address in it.
  const char *Summary;
  Frame Caller;
  ot_site Site;
  /// The heap block that it is about, or where the local object is declared.
  BlockSlot Block = {};
  ot_site Declaration = nullptr;
};

/// Tells the supervisor if there is one, and else standard error, once for each
/// place in the code. Returns only if not `Aborts`.
void reportViolation(const Violation &Found, bool Aborts);

/// For a run with no supervisor.
void printFault(Kind What, const char *Summary, const Frame *Caller,
                ot_site Site, const BlockSlot &Block);

} // namespace __ot

#endif
