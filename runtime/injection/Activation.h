// The functions of overthrower.h, and the deactivation at exit.
#ifndef OT_INJECTION_ACTIVATION_H
#define OT_INJECTION_ACTIVATION_H

namespace __ot {

void deactivateAtExit();

} // namespace __ot

#endif
