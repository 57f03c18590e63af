// Finds a thread's endless loop from many samples of its stack.
#ifndef OT_JUDGE_LOOPS_H
#define OT_JUDGE_LOOPS_H

#include "symbols/Symbols.h"

namespace ot {

/// The stack from the innermost function that all the samples are in the same
/// call of. Empty if there are too few to tell.
Stack findLoop(const std::vector<RawPlace> &Samples, Symbols &Names);

} // namespace ot

#endif
