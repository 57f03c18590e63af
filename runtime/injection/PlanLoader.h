// Turns the plan that `overthrow run` has put in the channel into rules.
#ifndef OT_INJECTION_PLANLOADER_H
#define OT_INJECTION_PLANLOADER_H

#include "overthrow/trigger.h"

namespace __ot {

/// At start, once the modules are known. Does nothing if there is no plan.
void loadPlan();

/// Makes the program's own triggers, which wait for the libraries' initializers
/// unless a call needs them sooner.
void finishPlan();

} // namespace __ot

#endif
