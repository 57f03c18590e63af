// The end of a supervised process: how it came, and the checks that follow.
#ifndef OT_TRIALS_ENDING_H
#define OT_TRIALS_ENDING_H

#include "core/Call.h"

namespace __ot {

/// From the hook of exit, whose frame is the innermost live one.
void noteExitCall(int Status, ot_site Site);
/// Likewise from ot_end_test, in the test that a call failed in.
void noteTestEnd(bool Failed);
/// After the last exit handler.
void finishAtExit(int Status);

} // namespace __ot

#endif
