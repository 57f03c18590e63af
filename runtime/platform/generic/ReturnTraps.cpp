#include "platform/ReturnTraps.h"

namespace __ot {

bool setReturnTrap(Trap, const Frame &, void (*)(const TrapEvent &)) {
  return false;
}
bool isTrapSet(Trap) { return false; }
uintptr_t trappedAddress(uintptr_t) { return 0; }

} // namespace __ot
