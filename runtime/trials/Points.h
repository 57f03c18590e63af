// Counting points in a clean run, and following the schedule in a trial.
// Thread-safe; needs a RecursionGuard.
#ifndef OT_TRIALS_POINTS_H
#define OT_TRIALS_POINTS_H

#include "stack/Contexts.h"

namespace __ot {

bool pointFails(const Call &Info, Context &Origin);

bool hasFailedCall();
/// What a test does after a failure is no error path of the code under test.
void stopExploring();
void stopFailing();
/// Whether the trial goes on after the test in which a call failed.
bool trialRunsOn();

} // namespace __ot

#endif
