// The end of a supervised process: how it came, and the checks that follow.
#ifndef OT_TRIALS_ENDING_H
#define OT_TRIALS_ENDING_H

#include "core/Call.h"

namespace __ot {

/// From the hook of exit, whose frame is the innermost live one.
void noteExitCall(int Status, ot_site Site);
/// Makes the last checks, and ends the trial. Stacks count from `LiveStack`.
[[noreturn]] void endWithTest(bool Failed, uintptr_t LiveStack);
/// For a trial that runs on instead.
void passTestEnd();
/// After the last exit handler.
void finishAtExit(int Status);

} // namespace __ot

#endif
