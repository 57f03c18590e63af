#include "stack/Places.h"

namespace __ot {

Place placeOf(const Context &Origin) {
  return {Origin.Frames, Origin.Depth, Origin.Site};
}

CapturedPlace::CapturedPlace(Frame From, const char *Site) {
  Depth = captureStack(From, Stack, protocol::MaxFrames);
  encodeFrames(Stack, Depth);
  Frames = Stack;
  Text = Site;
}

} // namespace __ot
