// Follows a trial's first failure back to the test that made the call, and to
// the end of that test. Needs a RecursionGuard.
#ifndef OT_TRIALS_TESTCALLS_H
#define OT_TRIALS_TESTCALLS_H

#include "core/Call.h"
#include "overthrow/records.h"

namespace __ot {

void followToTest(const Call &Failing);

/// In a clean run: fills in what the test's call returns, once it has.
void awaitUsualResult(const Call &Info, protocol::ContextFacts &Facts);

/// Before a fork. A framework that forks for each test has reached the next.
void endAfterForkedTest();

} // namespace __ot

#endif
