// Calls such as asprintf and a replaced operator new, which allocate by calling
// something that the runtime sees again. The outer call is the one that fails;
// the inner ones only get their blocks labelled.
#ifndef OT_HOOKS_OUTERCALL_H
#define OT_HOOKS_OUTERCALL_H

#include "core/Call.h"

namespace __ot {

struct OuterCall {
  Label Tag;
  bool IsWatched;
  /// Whether this call marked the thread, rather than one further out.
  bool IsOutermost;
};

/// Returns false, with errno set, if the call is to fail. Otherwise the real
/// function runs, and endOuterCall follows.
bool beginOuterCall(OuterCall &Outer, const Call &Info);

/// Makes the real function's result, if any, the program's. `Size` is used if
/// the inner allocation was not seen; with UnknownSize the block is left out.
void endOuterCall(const OuterCall &Outer, const void *Block, size_t Size);

/// For a function that keeps nothing for itself, once its call has begun.
void ownInnerBlocks(const OuterCall &Outer);

/// For a function that returns a place inside a block that it gets from malloc.
template <typename Allocator>
void *allocateAround(const Call &Info, Allocator Allocate) {
  OuterCall Outer;
  if (!beginOuterCall(Outer, Info))
    return nullptr;
  ownInnerBlocks(Outer);
  void *Inside = Allocate();
  endOuterCall(Outer, Inside, UnknownSize);
  return Inside;
}

struct OuterCallSteps {
  decltype(&beginOuterCall) Begin;
  decltype(&endOuterCall) End;
};

constexpr OuterCallSteps RuntimeSteps{beginOuterCall, endOuterCall};

} // namespace __ot

#endif
