// The functions of overthrower.h, and the deactivation at exit.
#ifndef OT_INJECTION_ACTIVATION_H
#define OT_INJECTION_ACTIVATION_H

namespace __ot {

void deactivateAtExit();

/// Blocks are accounted for while an activation or the check of a guarantee
/// needs it. Returns false for want of memory, or before libc has started.
bool beginAccounting();
void endAccounting();

} // namespace __ot

#endif
