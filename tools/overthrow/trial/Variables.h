// The environment that the command runs in.
#ifndef OT_TRIAL_VARIABLES_H
#define OT_TRIAL_VARIABLES_H

#include "support/Environment.h"

namespace ot {

/// Overthrow looks for leaks itself, and LeakSanitizer would exit before it
/// can.
void silenceLeakSanitizer(Environment &Variables);

/// This process's variables, less those that would disturb a sweep or a replay.
Environment trialEnvironment(Environment Variables = {});

} // namespace ot

#endif
