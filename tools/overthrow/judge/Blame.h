// Finds the frame at fault in a stack, from what the pass recorded about each
// call's result. Wrappers such as xmalloc and xfree are climbed past, so they
// neither merge different bugs nor split one. Each function returns the rest of
// the stack from the frame that it chose, which is empty if there is none.
#ifndef OT_JUDGE_BLAME_H
#define OT_JUDGE_BLAME_H

#include "report/Report.h"

namespace ot {

/// The first frame that keeps a call's result rather than returning it. A frame
/// that was still at work in `Later` had not returned it yet.
Stack keeperOf(const Stack &Made, const Stack &Later = {});

/// The first frame that does more than pass its argument on.
Stack callerBehindWrappers(const Stack &Frames);

/// Whether the failure is an exception rather than a result.
bool throws(const FailedCall &Failed);

/// The frame that neither passed the failure on nor could have.
Stack dropperOf(const FailedCall &Failed);

/// Whether the call has a result that is neither checked nor returned.
bool isDropped(const Frame &At);

/// The frame that took a failure for a result, up to where the fault is.
Stack uncheckedCall(const FailedCall &Failed, const Stack &Fault);

/// The innermost of the user's frames whose function is also in `Other`.
Stack firstShared(const Stack &Frames, const Stack &Other);

/// A cause made of the chosen frame, or of its function alone.
Stack byCall(const Stack &Chosen);
Stack byFunction(const Stack &Chosen);

} // namespace ot

#endif
