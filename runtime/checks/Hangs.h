#ifndef OT_CHECKS_HANGS_H
#define OT_CHECKS_HANGS_H

namespace __ot {

/// Has each thread record its stack when the supervisor sends ProbeSignal.
void installHangProbe();

} // namespace __ot

#endif
