// The blocks of one run of the harness, as a sanitizer's allocator sees them.
// Without one, there are none.
#ifndef OT_FUZZ_RUNBLOCKS_H
#define OT_FUZZ_RUNBLOCKS_H

#include <cstdint>

namespace __ot {

/// Once, after the fuzzer has installed its own callbacks.
void watchRunBlocks();
void forgetRunBlocks();
/// Allocations less releases.
int64_t runBlocksBalance();
/// Tells LeakSanitizer that none of them is a leak.
void ignoreRunBlocks();

} // namespace __ot

#endif
