// What a run shows of how the program was built.
#ifndef OT_TRIAL_SETUP_H
#define OT_TRIAL_SETUP_H

#include "trial/Runner.h"

#include <stdexcept>

namespace ot {

/// The command has no error path to try, which in a test suite is no fault.
struct NothingToSweep : std::runtime_error {
  using std::runtime_error::runtime_error;
};

/// Fails, saying what to do, unless some process had the runtime.
void requireInstrumented(const Observation &Run,
                         const std::vector<std::string> &Command);

/// The checks that cannot work in this build.
std::vector<std::string> buildNotes(const Log &Facts);

/// Those, and what else looks amiss in a run with nothing failed.
std::vector<std::string> cleanRunNotes(const Observation &Run);

/// "exited with status 1" or "died of SIGSEGV", and the end of its output.
std::string describeEnding(const Observation &Run);

} // namespace ot

#endif
