// The blocks that deactivateOverthrower counts as not freed.
#ifndef OT_CHECKS_UNFREED_H
#define OT_CHECKS_UNFREED_H

namespace __ot {

/// Prints and counts them, less those that a library keeps for itself.
unsigned listCountedBlocks();
/// Under a supervisor they stay in the accounts, for the check at the end.
void forgetCountedBlocks();

} // namespace __ot

#endif
