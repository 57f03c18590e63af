#ifndef OT_TRIALS_LAUNCHES_H
#define OT_TRIALS_LAUNCHES_H

#include "support/Compiler.h"

namespace __ot {

/// In a suite: records how this process was started, so that the tool can run
/// it by itself, and waits while the tool does.
void announceLaunch();
bool wasLaunched();
/// The status tells whether the process does the same when it is run by itself.
void recordLaunchsEnd(int Status);

} // namespace __ot

#endif
