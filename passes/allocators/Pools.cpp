#include "allocators/Pools.h"

#include "allocators/Conditions.h"
#include "calls/Callees.h"
#include "flows/FailurePaths.h"
#include "flows/Worklist.h"
#include "support/FunctionFilter.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace overthrow;

namespace {

class PoolAnalysis {
public:
  PoolAnalysis(Function &F, PoolFinder &Finder)
      : F(F), Finder(Finder), Tree(F) {}

  Pool run() {
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        visitCall(*Call);
      else if (auto *Load = dyn_cast<LoadInst>(&I);
               Load && IsUsers && readsFreeList(*Load))
        addFreeList(*Load);
    for (BasicBlock &Block : F)
      if (auto *Return = dyn_cast<ReturnInst>(Block.getTerminator())) {
        if (F.getReturnType()->isPointerTy())
          follow(Return->getReturnValue(), Block, /*MayBeNull=*/true);
        else
          Fresh.insert(&Block);
      }
    // A test may lead on to another, which has to be known first.
    while (IsUsers &&
           any_of(F, [&](BasicBlock &Each) { return tryRoomTest(Each); })) {
    }
    Result.HasQuickPath = reaches(F.front(), Fresh, /*IsShort=*/false);
    Result.HasUntestedPath = succeeds(F.front());
    Result.TestsRoom = !Result.RoomTests.empty() || !Result.FreeLists.empty() ||
                       !Result.Helpers.empty();
    return Result;
  }

private:
  using BlockSet = SmallPtrSet<const BasicBlock *, 8>;

  void visitCall(CallBase &Call) {
    const PoolSummary Callee = Finder.ofCall(Call);
    if (!Callee.HasQuickPath)
      Allocating.insert(Call.getParent());
    if (!Callee.HasUntestedPath)
      FailingIfShort.insert(Call.getParent());
    if (Callee.TestsRoom)
      Result.Helpers.push_back(Call.getCalledFunction());
    Result.Throws |= Callee.Throws && !isCaught(Call) && !F.doesNotThrow();
  }

  void addFreeList(LoadInst &Head) {
    Result.FreeLists.push_back(&Head);
    for (User *Each : Head.users())
      if (auto *Test = dyn_cast<ICmpInst>(Each))
        for (User *Next : Test->users())
          if (auto *Branch = dyn_cast<BranchInst>(Next))
            Forced[Branch->getParent()] =
                Test->getPredicate() == ICmpInst::ICMP_NE;
  }

  /// A null result that only the arguments lead to refuses a bad request.
  bool followsState(const BasicBlock &Block) const {
    Worklist<const BasicBlock *> Queue;
    Queue.insert(&Block);
    for (unsigned I = 0; I != Queue.size(); ++I)
      for (const BasicBlock *From : predecessors(Queue[I])) {
        const auto *Branch = dyn_cast<BranchInst>(From->getTerminator());
        if (Branch && Branch->isConditional() &&
            dependsOnState(*Branch->getCondition()))
          return true;
        Queue.insert(From);
      }
    return false;
  }

  /// Traces the value that is returned by way of the end of `From`.
  void follow(Value *V, BasicBlock &From, bool MayBeNull) {
    MayBeNull &= !isKnownNonNull(*V, From, Tree);
    const Value *Base = V->stripInBoundsConstantOffsets();
    const auto *Call = dyn_cast<CallBase>(Base);
    if (auto *Cast = dyn_cast<BitCastInst>(V)) {
      follow(Cast->getOperand(0), From, MayBeNull);
    } else if (auto *Merge = dyn_cast<PHINode>(V)) {
      if (Visited.insert(Merge).second)
        for (Use &Each : Merge->incoming_values())
          follow(Each, *Merge->getIncomingBlock(Each), MayBeNull);
    } else if (isa<ConstantPointerNull>(V)) {
      Result.ReturnsNull |= MayBeNull && followsState(From);
    } else if (isa<Argument>(Base)) {
      Other.insert(&From);
    } else if (!isa<UndefValue>(V)) {
      Fresh.insert(&From);
      Result.ReturnsNull |=
          MayBeNull && ((Call == V && Finder.ofCall(*Call).ReturnsNull) ||
                        is_contained(Result.FreeLists, V));
    }
  }

  /// Whether a path with no allocation leads there. If `IsShort`, it has to
  /// take each test that is known so far as one that finds no room.
  bool reaches(const BasicBlock &Start, const BlockSet &Goals,
               bool IsShort) const {
    Worklist<const BasicBlock *> Queue;
    Queue.insert(&Start);
    for (unsigned I = 0; I != Queue.size(); ++I) {
      const BasicBlock *Block = Queue[I];
      if ((IsShort ? FailingIfShort : Allocating).count(Block))
        continue;
      if (Goals.count(Block))
        return true;
      if (const auto Side = Forced.find(Block); IsShort && Side != Forced.end())
        Queue.insert(Block->getTerminator()->getSuccessor(Side->second));
      else
        Queue.insert(succ_begin(Block), succ_end(Block));
    }
    return false;
  }

  bool succeeds(const BasicBlock &Start) const {
    return reaches(Start, Fresh, true) || reaches(Start, Other, true);
  }

  /// One side of a room test hands out memory, and the other cannot without an
  /// allocation.
  bool tryRoomTest(BasicBlock &Block) {
    auto *Branch = dyn_cast<BranchInst>(Block.getTerminator());
    if (!Branch || !Branch->isConditional() || Forced.count(&Block) ||
        !comparesAmounts(*Branch->getCondition()) ||
        !dependsOnState(*Branch->getCondition()))
      return false;
    for (const unsigned Full : {0U, 1U}) {
      const bool HasRoom =
          reaches(*Branch->getSuccessor(1 - Full), Fresh, true);
      Forced[&Block] = Full;
      if (HasRoom && !succeeds(*Branch->getSuccessor(Full))) {
        Result.RoomTests.emplace_back(Branch, Full);
        return true;
      }
      Forced.erase(&Block);
    }
    return false;
  }

  Function &F;
  PoolFinder &Finder;
  const DominatorTree Tree;
  /// A library's own tests, such as those of a vector, are left as they are.
  const bool IsUsers = isUsersFunction(F);
  /// The blocks that return new memory, and those that return something else,
  /// such as the block that was to be resized.
  BlockSet Fresh, Other;
  BlockSet Allocating, FailingIfShort;
  /// The successor that a block takes when there is no room.
  DenseMap<const BasicBlock *, unsigned> Forced;
  SmallPtrSet<const PHINode *, 8> Visited;
  Pool Result;
};

} // namespace

Pool PoolFinder::analyze(Function &F) {
  SplitAllCriticalEdges(F);
  SmallVector<AllocaInst *, 8> Variables;
  for (Instruction &I : F.getEntryBlock())
    if (auto *Local = dyn_cast<AllocaInst>(&I);
        Local && isAllocaPromotable(Local))
      Variables.push_back(Local);
  DominatorTree Tree(F);
  PromoteMemToReg(Variables, Tree);
  return PoolAnalysis(F, *this).run();
}

PoolSummary PoolFinder::summarize(Function &F) {
  // As deep as a container's way to operator new.
  constexpr unsigned MaxDepth = 10, MaxSize = 2000;
  if (Depth == MaxDepth || F.getInstructionCount() > MaxSize)
    return {};
  if (auto [Entry, IsNew] = Known.try_emplace(&F); !IsNew)
    return Entry->second;
  ValueToValueMapTy Map;
  Function *Copy = CloneFunction(&F, Map);
  ++Depth;
  const Pool Found = analyze(*Copy);
  --Depth;
  Copy->eraseFromParent();
  return Known[&F] = static_cast<const PoolSummary &>(Found);
}

PoolSummary PoolFinder::ofCall(const CallBase &Call) {
  PoolSummary Found;
  Function *Callee = Call.getCalledFunction();
  if (const InterceptedCall *Row = identifyDirectCall(Call);
      Row && Row->Role == CallRole::Allocates) {
    Found.HasQuickPath = Found.HasUntestedPath = false;
    Found.Throws = Row->isOperator() && !Call.doesNotThrow();
    Found.ReturnsNull = !Found.Throws;
  } else if (Call.doesNotReturn()) {
    Found.Throws = Callee && Callee->getName().contains_insensitive("throw");
  } else if (Callee && !Callee->isDeclaration()) {
    Found = summarize(*Callee);
  } else if (Call.getType()->isPointerTy() && !Call.use_empty() &&
             !isa<IntrinsicInst>(Call) && !Call.onlyReadsMemory()) {
    // It may be an allocator from another file, such as xmalloc.
    Found.HasQuickPath = Found.HasUntestedPath = false;
  }
  return Found;
}
