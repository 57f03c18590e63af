#include "stack/FoldedStack.h"

#include "platform/ReturnTraps.h"

namespace __ot {

size_t FoldedStack::pushAll(Frame From, size_t Limit) {
  // No stack has room for more, but a damaged one can lead round in a circle.
  constexpr size_t MaxSteps = 1 << 22;
  size_t Count = 0;
  do
    if (!trappedAddress(From.Pc))
      push(From.Pc);
  while (++Count < std::min(Limit, MaxSteps) && stepOut(From));
  return Count;
}

} // namespace __ot
