#include "stack/Places.h"

#include "stack/FoldedStack.h"

namespace __ot {

Place placeOf(const Context &Origin) {
  return {Origin.Frames, Origin.Depth, Origin.Site};
}

CapturedPlace::CapturedPlace(Frame From, const char *Site) {
  FoldedStack Folded(Stack, VerbatimFrames);
  Folded.pushAll(From);
  Depth = Folded.depth();
  encodeFrames(Stack, Depth);
  Frames = Stack;
  Text = Site;
}

} // namespace __ot
