// Follows a trial's first failure back to the test that made the call, and to
// the end of that test. Needs a RecursionGuard.
#ifndef OT_TRIALS_TESTCALLS_H
#define OT_TRIALS_TESTCALLS_H

#include "core/Call.h"

namespace __ot {

void followToTest(const Call &Failing);

/// Before a fork. A framework that forks for each test has reached the next.
void endAfterForkedTest();

} // namespace __ot

#endif
