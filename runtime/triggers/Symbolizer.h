// Names and lines for triggers. The runtime has no symbolizer, so it asks the
// supervisor, once for each address. For one thread at a time.
#ifndef OT_TRIGGERS_SYMBOLIZER_H
#define OT_TRIGGERS_SYMBOLIZER_H

#include "overthrow/trigger.h"

namespace __ot {

struct NamedFrames {
  const ot_frame *Frames;
  unsigned Count;
};

/// The calls at a return address, the innermost inlined one first.
const NamedFrames &framesAt(uintptr_t Pc);

} // namespace __ot

#endif
