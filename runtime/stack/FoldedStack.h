// Makes a stack of any depth fit into a record, with its outer frames kept.
#ifndef OT_STACK_FOLDEDSTACK_H
#define OT_STACK_FOLDEDSTACK_H

#include "overthrow/protocol.h"
#include "stack/Unwinder.h"

#include <algorithm>

namespace __ot {

/// Cuts out every cycle, so that the depth of a recursion makes no difference.
class FoldedStack {
public:
  /// The innermost frames, up to `Verbatim`, are not folded.
  FoldedStack(uintptr_t (&Frames)[protocol::MaxFrames], unsigned Verbatim)
      : Frames(Frames), Verbatim(Verbatim) {}

  void push(uintptr_t Pc) {
    unsigned Count = Depth;
    unsigned At =
        std::find(Frames + std::min(Verbatim, Count), Frames + Count, Pc) -
        Frames;
    // With no cycle left to cut, the frames in the middle matter least.
    if (At == protocol::MaxFrames) {
      constexpr unsigned Middle = protocol::MaxFrames * 3 / 4;
      std::copy(Frames + Middle + 1, Frames + At, Frames + Middle);
      --At;
    }
    Frames[At] = Pc;
    Depth = At + 1;
  }

  /// Pushes the frame and its callers. Returns how many those were.
  size_t pushAll(Frame From, size_t Limit = SIZE_MAX);

  unsigned depth() const { return Depth; }

private:
  uintptr_t *Frames;
  unsigned Verbatim;
  /// A walk may end in a crash, after which this is read.
  volatile unsigned Depth = 0;
};

/// How much of a fault's stack stays as it is, so that a recursion shows.
constexpr unsigned VerbatimFrames = protocol::MaxFrames / 2;

} // namespace __ot

#endif
