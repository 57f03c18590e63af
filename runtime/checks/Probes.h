#ifndef OT_CHECKS_PROBES_H
#define OT_CHECKS_PROBES_H

namespace __ot {

/// Has each thread record its stack when the supervisor sends ProbeSignal.
void answerProbes();

} // namespace __ot

#endif
