#include "checks/Leaks.h"

#include "channel/Channel.h"
#include "checks/Losses.h"
#include "checks/References.h"
#include "checks/Roots.h"
#include "core/Numbers.h"
#include "options/Options.h"
#include "stack/Contexts.h"
#include "stack/Places.h"

#include <algorithm>
#include <tuple>
#include <utility>

namespace __ot {

using protocol::BlockFate;

static bool isLost(const ScannedBlock &Block) {
  return Block.Mark == Reachability::Unreached &&
         !isInherited(Block.Tag.Number);
}

namespace {

struct Tally {
  ScannedBlock *Block;
  BlockFate Fate = BlockFate::Lost;
  uint64_t Blocks = 0;
  uint64_t Bytes = 0;
  uint64_t Roots = 1;
  bool WasResult = false;
};

/// The numbers of the blocks that, when the failure came back to the test, only
/// blocks of the code under test pointed to. In ascending order.
Array<uint32_t> LibrarysBlocks;

void recordByContext(Array<Tally> &Tallies) {
  auto Group = [](const Tally &Each) {
    const Label &Tag = Each.Block->Tag;
    return std::tuple(Each.Fate, Tag.Context, Each.WasResult,
                      std::binary_search(LibrarysBlocks.begin(),
                                         LibrarysBlocks.end(), Tag.Number));
  };
  std::sort(Tallies.begin(), Tallies.end(), [&](Tally A, Tally B) {
    return std::pair(Group(A), A.Block->Tag.Number) <
           std::pair(Group(B), B.Block->Tag.Number);
  });
  for (const Tally *Each = Tallies.begin(); Each != Tallies.end();) {
    const Tally &First = *Each;
    const Context &Origin = contextById(First.Block->Tag.Context);
    protocol::BlocksFacts Facts{First.Fate,
                                Origin.Hash,
                                static_cast<uint64_t>(Origin.Call),
                                0,
                                0,
                                0,
                                First.Block->Tag.Number,
                                First.WasResult,
                                std::get<3>(Group(First))};
    for (; Each != Tallies.end() && Group(*Each) == Group(First); ++Each) {
      Facts.Roots += Each->Roots;
      Facts.Blocks += Each->Blocks;
      Facts.Bytes += Each->Bytes;
    }
    appendRecord(Facts, placeOf(Origin));
    if (First.Fate == BlockFate::Lost || First.Fate == BlockFate::LostAtReturn)
      recordCountChanges(Origin.Id);
  }
}

/// Separates direct leaks, the roots, from the blocks that only they reach. Of
/// a cycle, the oldest block is the root. A lost block's mark becomes the place
/// of its root in the list.
class LeakClassifier {
public:
  explicit LeakClassifier(Reachability &Heap) : Heap(Heap) {}

  bool classify() {
    for (ScannedBlock &Block : Heap.blocks()) {
      if (!isLost(Block))
        Block.Mark = Reachability::Reached;
      else if (!Lost.push({&Block}))
        return false;
    }
    std::sort(Lost.begin(), Lost.end(), [](Tally A, Tally B) {
      return A.Block->Tag.Number < B.Block->Tag.Number;
    });
    // Going from old to young misses a young block that points to an old root,
    // so the candidates are marked again from young to old.
    for (Tally &Each : Lost)
      claimFrom(Each);
    for (Tally &Each : Lost)
      Each.Block->Mark = Reachability::Unreached;
    for (size_t I = Lost.size(); I-- > 0;)
      if (Lost[I].Fate == BlockFate::Lost)
        claimFrom(Lost[I]);
    for (Tally &Each : Lost) {
      Tally &Root = Lost[Each.Block->Mark - FirstMark];
      ++Root.Blocks;
      Root.Bytes += Each.Block->Size;
    }
    return true;
  }

  /// What autofree has released was lost all the same.
  bool addAutofreed() {
    bool Fits = true;
    visitLosses([&](Loss &Each) {
      uint64_t Blocks = Each.All.Blocks;
      if (Blocks && !isInherited(Each.First.Tag.Number))
        Fits &= Lost.push(
            {&Each.First, BlockFate::Lost, Blocks, Each.All.Bytes, Blocks});
    });
    return Fits;
  }

  void record() { recordByContext(Lost); }

  void recordAtReturn(const TrapEvent &Return) {
    ScopedArray<Tally> Roots;
    for (const Tally &Each : Lost)
      for (uintptr_t Result : Return.Results)
        if (Each.Block->span().contains(Result))
          Lost[Each.Block->Mark - FirstMark].WasResult = true;
    for (Tally Each : Lost)
      if (std::exchange(Each.Fate, BlockFate::LostAtReturn) ==
              BlockFate::Lost &&
          !Roots.push(Each))
        Process.LostTrack = true;
    recordByContext(Roots);
  }

private:
  static constexpr uint32_t FirstMark = Reachability::Reached + 1;

  void claimFrom(Tally &Root) {
    if (Root.Block->Mark != Reachability::Unreached) {
      Root.Fate = BlockFate::Orphaned;
      return;
    }
    Heap.setMark(FirstMark + (&Root - Lost.begin()));
    Heap.reach(*Root.Block);
  }

  Reachability &Heap;
  ScopedArray<Tally> Lost;
};

} // namespace

static bool recordReachable(Reachability &Heap) {
  ScopedArray<Tally> Kept;
  for (ScannedBlock &Block : Heap.blocks())
    if (Block.Mark != Reachability::Unreached &&
        !isInherited(Block.Tag.Number) &&
        (Block.Tag.Holder == Owner::Program ||
         isOperatorNew(contextById(Block.Tag.Context).Call)) &&
        !Kept.push({&Block, BlockFate::Reachable, 1, Block.Size}))
      return false;
  recordByContext(Kept);
  return true;
}

static bool noteLibrarysBlocks(Reachability &Heap, const TrapEvent &Return) {
  for (ScannedBlock &Block : Heap.blocks())
    Block.Mark = Reachability::Unreached;
  for (ScannedBlock &Block : Heap.blocks())
    if (contextById(Block.Tag.Context).SharedHash)
      Heap.visitTargets(Block, [&](ScannedBlock &Target) {
        Target.Mark |= &Target != &Block;
      });
  auto Results = reinterpret_cast<uintptr_t>(Return.Results);
  constexpr uintptr_t LargestStack = 64 << 20;
  for (Range Words : {Range{Results, Results + sizeof Return.Results},
                      Range{Return.LiveStack, stackTop()}}) {
    // On a coroutine's stack, nothing says what the test holds.
    if (Words.End - Words.Begin > LargestStack)
      return true;
    Heap.visitTargets({~Words.Begin, Words.End - Words.Begin, {}, true, 0},
                      [](ScannedBlock &Target) { Target.Mark = 0; });
  }
  for (const ScannedBlock &Block : Heap.blocks())
    if (Block.Mark && !LibrarysBlocks.push(Block.Tag.Number))
      return false;
  // libc++ keeps its sort of plain numbers in the library.
  std::sort(LibrarysBlocks.begin(), LibrarysBlocks.end(),
            [](uint32_t A, uint32_t B) { return A < B; });
  return true;
}

static bool scanAndRecord(const Roots &All, const TrapEvent *Return) {
  Reachability Heap;
  if (!Heap.takeSnapshot())
    return false;
  auto AnyLost = [&] {
    return std::any_of(Heap.blocks().begin(), Heap.blocks().end(), isLost);
  };
  // What a child of fork inherits may be held by threads that it does not have.
  for (ScannedBlock &Block : Heap.blocks())
    if (isInherited(Block.Tag.Number))
      Heap.reach(Block);
  if (AnyLost())
    All.mark(Heap, AnyLost);
  if (!Return && runConfig().ListReachable && !recordReachable(Heap))
    return false;
  LeakClassifier Found(Heap);
  if ((AnyLost() && !Found.classify()) || !Found.addAutofreed())
    return false;
  Return ? Found.recordAtReturn(*Return) : Found.record();
  return !Return || noteLibrarysBlocks(Heap, *Return);
}

static const char *check(uintptr_t LiveStack, const TrapEvent *Return) {
  // Without the backstop, a block that a library has freed would look lost.
  if (!Options.Leaks || Process.Accounts == protocol::Backstop::Inactive)
    return nullptr;
  noticeModuleChanges();
  Roots All;
  bool Fits = !Process.LostTrack && All.collect(LiveStack);
  auto Scan = [&](const StoppedThread *Threads, size_t Count) {
    for (size_t I = 0; I < Count; ++I)
      Fits &= All.addThread(Threads[I]);
    Fits = Fits && scanAndRecord(All, Return);
  };
  if (Fits && !whileOthersAreStopped(Scan))
    return "a thread could not be stopped for the leak check";
  return Fits ? nullptr : "there was no memory for the leak check";
}

const char *recordLeaks(uintptr_t LiveStack) {
  return check(LiveStack, nullptr);
}

const char *recordLeaksAtReturn(const TrapEvent &Return) {
  return check(Return.LiveStack, &Return);
}

} // namespace __ot
