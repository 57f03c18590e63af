#ifndef OT_CHECKS_CRASHES_H
#define OT_CHECKS_CRASHES_H

namespace __ot {

/// Records every fatal signal, with its stack, for the supervisor.
void watchForCrashes();

} // namespace __ot

#endif
