// Stacks in the form that records hold.
#ifndef OT_STACK_PLACES_H
#define OT_STACK_PLACES_H

#include "channel/Channel.h"
#include "stack/Contexts.h"

namespace __ot {

Place placeOf(const Context &Origin);

/// A whole stack. Recursion is folded only in the outer frames of a deep one.
class CapturedPlace : public Place {
public:
  CapturedPlace(Frame From, const char *Site);
  CapturedPlace(const CapturedPlace &) = delete;
  CapturedPlace &operator=(const CapturedPlace &) = delete;

private:
  uintptr_t Stack[protocol::MaxFrames];
};

} // namespace __ot

#endif
