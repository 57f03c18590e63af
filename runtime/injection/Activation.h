// The functions of overthrower.h, and their stand-ins at start and exit.
#ifndef OT_INJECTION_ACTIVATION_H
#define OT_INJECTION_ACTIVATION_H

namespace __ot {

/// For `overthrow run`, which has printed the settings itself.
void activateFromStart();
void deactivateAtExit();

} // namespace __ot

#endif
