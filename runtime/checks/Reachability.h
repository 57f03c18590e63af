// A conservative scan for pointers over a snapshot of the live blocks. Not
// thread-safe; needs a RecursionGuard.
#ifndef OT_CHECKS_REACHABILITY_H
#define OT_CHECKS_REACHABILITY_H

#include "core/Call.h"
#include "core/Storage.h"

namespace __ot {

struct ScannedBlock {
  /// Inverted, so that a scan that comes across the snapshot finds nothing.
  uintptr_t NotStart;
  size_t Size;
  Label Tag;
  bool IsMapping;
  /// Unreached, or what the scan was marking with when it got there.
  uint32_t Mark;

  Range span() const { return {~NotStart, ~NotStart + Size}; }
};

class Reachability {
public:
  static constexpr uint32_t Unreached = 0;
  static constexpr uint32_t Reached = 1;

  struct Style {
    /// The allocator's own pointers to the next chunk lie in a block's tail.
    bool FromAllocator = false;
    /// Also looks at unaligned words, as in packed structures.
    bool EveryByte = false;
    /// Other threads are running, and may give a block back.
    bool Carefully = false;
  };

  /// Returns false for want of memory.
  bool takeSnapshot();
  Array<ScannedBlock> &blocks() { return Blocks; }

  void setStyle(Style Next) { Current = Next; }
  /// Lets scans pass over pointers to most blocks that are marked by now.
  void lookForUnreached(bool Only);
  void setMark(uint32_t Next) { Mark = Next; }

  /// These mark all that can be reached from their argument.
  void scan(Range Roots);
  void scanResident(Range Roots);
  /// Leaves out the blocks that lie in the range.
  void scanBetweenBlocks(Range Roots);
  void reach(ScannedBlock &Block);
  /// Hands over the blocks that this one points to.
  void visitTargets(const ScannedBlock &Block,
                    FunctionRef<void(ScannedBlock &)> Visit);

private:
  ScannedBlock *blockAt(uintptr_t Address);
  template <typename Visitor> void visitPointers(Range Words, Visitor Visit);
  template <typename Visitor>
  void visitContents(const ScannedBlock &Block, Visitor Visit);
  void enqueue(ScannedBlock &Block);
  void drain();

  ScopedArray<ScannedBlock> Blocks;
  ScopedArray<uint32_t> Pending;
  /// Inverted, as in ScannedBlock: the addresses that a scan looks for.
  uintptr_t NotLowest = 0;
  size_t Width = 0;
  Style Current;
  uint32_t Mark = Reached;
};

} // namespace __ot

#endif
