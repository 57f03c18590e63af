// Everything from which a program can reach a block at its end.
#ifndef OT_CHECKS_ROOTS_H
#define OT_CHECKS_ROOTS_H

#include "checks/Reachability.h"
#include "platform/Threads.h"

namespace __ot {

class Roots {
public:
  /// Asks the loader, so this comes before other threads are stopped.
  /// Returns false for want of memory.
  bool collect(uintptr_t LiveStack);
  bool addThread(const StoppedThread &Thread);

  /// Marks what is reachable. Looks in ever less likely places, for as long as
  /// `AnyLeft` says that it matters.
  void mark(Reachability &Heap, FunctionRef<bool()> AnyLeft) const;

private:
  struct Data {
    Range Span;
    bool HoldsAllocator;
  };

  void markData(Reachability &Heap, bool EveryByte) const;
  void markStacks(Reachability &Heap) const;

  ScopedArray<Data> Areas;
  /// From the stack pointer to the top, which may not be on the same stack.
  ScopedArray<Range> Stacks;
};

} // namespace __ot

#endif
