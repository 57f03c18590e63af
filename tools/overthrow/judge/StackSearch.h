// Searches a stack outwards for the frame that matters, by what the pass
// recorded about each call's result. Wrappers such as xmalloc and xfree are
// passed over, so they neither merge different bugs nor split one. Each
// function returns the stack from the frame that it chose, or nothing if there
// is none.
#ifndef OT_JUDGE_STACKSEARCH_H
#define OT_JUDGE_STACKSEARCH_H

#include "report/Report.h"

namespace ot {

/// The first frame that keeps a call's result rather than returning it. A frame
/// that was still at work in `Later` had not returned it yet.
Stack ownerOf(const Stack &Acquisition, const Stack &Later = {});

/// The first frame whose call had not ended by `Later`.
Stack stillUnderWay(const Stack &Frames, const Stack &Later);

/// The frame that is in the same call of a function as the first of `Call`.
const Frame *frameInSameCall(const Stack &Frames, const Stack &Call);

/// Where a test calls the code under test, or else the test's innermost frame.
Stack testsCall(const Stack &Frames);
bool isInSameTestCall(const Stack &A, const Stack &B);

/// The first frame that does more than pass its argument on.
Stack callerBehindWrappers(const Stack &Frames);

/// Whether the failure is an exception rather than a result.
bool throws(const FailedCall &Failed);

/// The first frame that does not pass the failure on to its caller.
Stack dropSiteOf(const FailedCall &Failed);

bool passesFailureOn(const Frame &At);
/// Whether the call has a result that is neither checked nor returned.
bool isDropped(const Frame &At);

/// The frame that used the failed call's result without checking it, on the way
/// to `Fault`.
Stack uncheckedCall(const FailedCall &Failed, const Stack &Fault);

/// The innermost of the user's frames whose function is also in `Other`.
Stack firstShared(const Stack &Frames, const Stack &Other);

/// A cause made of the chosen frame, or of its function alone.
Stack byCall(const Stack &Chosen);
Stack byFunction(const Stack &Chosen);

} // namespace ot

#endif
