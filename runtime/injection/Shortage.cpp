#include "injection/Shortage.h"

#include "stack/Unwinder.h"

namespace __ot {

// A return trap may come to stand in for the address, but not for the stack.
void beginShortage(Frame Inside) {
  ThisThread.ShortFunction = functionStart(Inside.Pc - 1);
  ThisThread.ShortCall = stepOut(Inside) ? Inside : Frame{};
}

bool isStillInShortage(Frame At) {
  for (Frame Inner = At; At.Sp < ThisThread.ShortCall.Sp && stepOut(At);
       Inner = At)
    if (At.Sp == ThisThread.ShortCall.Sp &&
        functionStart(Inner.Pc - 1) == ThisThread.ShortFunction)
      return true;
  ThisThread.ShortCall = {};
  return false;
}

} // namespace __ot
