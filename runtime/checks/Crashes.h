#ifndef OT_CHECKS_CRASHES_H
#define OT_CHECKS_CRASHES_H

#include "channel/Channel.h"
#include "platform/Signals.h"

namespace __ot {

/// Records every fatal signal, with its stack, for the supervisor.
void watchForCrashes();

/// The stack that a signal interrupted, as far as it is whole.
class InterruptedPlace : public Place {
public:
  explicit InterruptedPlace(const SignalContext &At);
  InterruptedPlace(const InterruptedPlace &) = delete;
  InterruptedPlace &operator=(const InterruptedPlace &) = delete;

private:
  uintptr_t Stack[protocol::MaxFrames];
};

} // namespace __ot

#endif
