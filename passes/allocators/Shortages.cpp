#include "allocators/Shortages.h"

#include "calls/Callees.h"
#include "flows/FailurePaths.h"
#include "flows/Worklist.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/Analysis/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"
#include "llvm/Transforms/Utils/Cloning.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace overthrow;

/// Whether a branch depends on more than the function's arguments. If not, it
/// refuses a bad request, and tells of no shortage.
static bool dependsOnState(const Instruction &Branch) {
  Worklist<const Value *> Queue;
  Queue.insert(Branch.getOperand(0));
  for (unsigned I = 0; I != Queue.size(); ++I) {
    const auto *Step = dyn_cast<Instruction>(Queue[I]);
    if (!Step)
      continue;
    if (isa<LoadInst, AtomicRMWInst, AtomicCmpXchgInst>(Step) ||
        (isa<CallBase>(Step) && !isa<IntrinsicInst>(Step)))
      return true;
    for (const Value *Operand : Step->operand_values())
      Queue.insert(Operand);
  }
  return false;
}

static bool isChoice(const Instruction &End) {
  return isa<BranchInst, SwitchInst>(End) && End.getNumSuccessors() > 1;
}

static bool isThrow(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call && Call->doesNotReturn() &&
         Call->getCalledOperand()->getName().contains_insensitive("throw");
}

namespace {

class PoolAnalysis {
public:
  PoolAnalysis(Function &F, ShortageFinder &Finder)
      : F(F), Finder(Finder), Tree(F) {}

  Shortage run() {
    findQuickBlocks();
    for (BasicBlock &Block : F) {
      if (!Tree.isReachableFromEntry(&Block))
        continue;
      if (auto *Return = dyn_cast<ReturnInst>(Block.getTerminator()))
        follow(Return->getReturnValue() ? &Return->getOperandUse(0) : nullptr,
               Block, /*MayBeNull=*/true);
      for (Instruction &I : Block)
        if (auto *Call = dyn_cast<CallBase>(&I); Call && !isCaught(*Call))
          visitCall(*Call);
    }
    return Result;
  }

private:
  bool allocates(const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    return Call && !Finder.ofCall(*Call).HasQuickPath;
  }

  /// The blocks whose ends can be reached without an allocation.
  void findQuickBlocks() {
    Worklist<BasicBlock *> Queue;
    Queue.insert(&F.getEntryBlock());
    for (unsigned I = 0; I != Queue.size(); ++I)
      if (none_of(*Queue[I],
                  [&](Instruction &Each) { return allocates(Each); })) {
        Quick.insert(Queue[I]);
        for (BasicBlock *Next : successors(Queue[I]))
          Queue.insert(Next);
      }
  }

  void visitCall(CallBase &Call) {
    if (F.doesNotThrow())
      return;
    if (isThrow(Call))
      offerExit(*Call.getParent(), /*Null=*/nullptr);
    else
      Result.ThrowsBadAlloc |= Finder.ofCall(Call).ThrowsBadAlloc;
  }

  bool isKnownNonNull(const Value &V, const BasicBlock &At) const {
    for (const User *Each : V.users()) {
      const auto *Test = dyn_cast<ICmpInst>(Each);
      if (!Test || !Test->isEquality())
        continue;
      // Past `!` and __builtin_expect, the side on which it is null is unknown.
      // Then it is enough that only one side comes here.
      Worklist<const Value *> Queue;
      Queue.insert(Test);
      for (unsigned I = 0; I != Queue.size(); ++I)
        for (const User *Next : Queue[I]->users()) {
          const auto *Branch = dyn_cast<BranchInst>(Next);
          if (!Branch)
            Queue.insert(Next);
          else if (leadsToNoReturn(*Branch) &&
                   Tree.dominates(Branch->getParent(), &At))
            return true;
        }
    }
    return false;
  }

  /// Traces the value that is returned by way of the end of `From`.
  void follow(Use *Returned, BasicBlock &From, bool MayBeNull) {
    if (!Returned) {
      Result.HasQuickPath |= Quick.count(&From) != 0;
      return;
    }
    Value *V = *Returned;
    MayBeNull &= !isKnownNonNull(*V, From);
    if (auto *Cast = dyn_cast<BitCastInst>(V)) {
      follow(&Cast->getOperandUse(0), From, MayBeNull);
    } else if (auto *Merge = dyn_cast<PHINode>(V)) {
      if (Visited.insert(Merge).second)
        for (Use &Each : Merge->incoming_values())
          follow(&Each, *Merge->getIncomingBlock(Each), MayBeNull);
    } else if (auto *Choice = dyn_cast<SelectInst>(V)) {
      Result.HasQuickPath |= Quick.count(&From) != 0;
      Result.ReturnsNull |= MayBeNull && dependsOnState(*Choice) &&
                            any_of(Choice->operand_values(), isNull);
    } else if (isNull(V)) {
      if (MayBeNull)
        offerExit(From, Returned);
    } else if (!isa<UndefValue>(V)) {
      Result.HasQuickPath |= Quick.count(&From) != 0;
      if (auto *Call = dyn_cast<CallBase>(V); Call && MayBeNull)
        Result.ReturnsNull |=
            Finder.ofCall(*Call).ReturnsNull &&
            (Quick.count(&From) || turnBefore(From) || !choiceBefore(From));
    }
  }

  static bool isNull(const Value *V) { return isa<ConstantPointerNull>(V); }

  /// The last choice on the way to `Block` that a quick path passes too.
  Instruction *choiceBefore(BasicBlock &Block) const {
    for (auto *Node = Tree.getNode(&Block); Node && (Node = Node->getIDom());)
      if (Instruction *End = Node->getBlock()->getTerminator();
          Quick.count(Node->getBlock()) && isChoice(*End))
        return End;
    return nullptr;
  }

  /// The same, if it is about how much is left.
  Instruction *turnBefore(BasicBlock &Block) const {
    Instruction *Choice = choiceBefore(Block);
    // In `if (!size || size > left)`, any part of the condition will do.
    const auto IsTurn = [&](BasicBlock *From) {
      From = From->getSinglePredecessor();
      return From && Quick.count(From) && isChoice(*From->getTerminator()) &&
             dependsOnState(*From->getTerminator());
    };
    if (Choice && dependsOnState(*Choice))
      return Choice;
    const auto From = find_if(predecessors(&Block), IsTurn);
    return From == pred_end(&Block)
               ? nullptr
               : (*From)->getSinglePredecessor()->getTerminator();
  }

  /// Whether going from `Turn` to `Exit` skips nothing that is needed later,
  /// such as a value, a lock or a constructor.
  bool canSkipTo(BasicBlock &Exit, Instruction &Turn) const {
    if (isa<PHINode>(Exit.front()) || Exit.isEHPad())
      return false;
    for (auto *Node = Tree.getNode(&Exit)->getIDom();
         !Tree.dominates(Node->getBlock(), Turn.getParent());
         Node = Node->getIDom())
      for (Instruction &I : *Node->getBlock()) {
        if (isa<CallBase>(I) && !isa<IntrinsicInst>(I) && I.use_empty())
          return false;
        for (Use &Each : I.uses()) {
          auto *User = cast<Instruction>(Each.getUser());
          auto *Merge = dyn_cast<PHINode>(User);
          if (isPotentiallyReachable(&Exit, Merge
                                                ? Merge->getIncomingBlock(Each)
                                                : User->getParent()))
            return false;
        }
      }
    return true;
  }

  /// The exit returns `Null`, or else throws.
  void offerExit(BasicBlock &Last, Use *Null) {
    const auto HasEffect = [](const Instruction &I) {
      return I.mayHaveSideEffects() && !isa<IntrinsicInst>(I);
    };
    BasicBlock *Start = &Last;
    bool DoesMore = any_of(Last, HasEffect);
    for (BasicBlock *Before; (Before = Start->getSinglePredecessor()) &&
                             !isChoice(*Before->getTerminator());
         Start = Before)
      DoesMore |= any_of(*Before, HasEffect);
    Instruction *Turn = turnBefore(*Start);
    if (!Turn)
      return;
    Result.ReturnsNull |= Null != nullptr;
    if (DoesMore && canSkipTo(*Start, *Turn)) {
      Result.Exit = Start;
      Result.Turn = Turn;
      Result.ExitsNull = Null;
    }
  }

  Function &F;
  ShortageFinder &Finder;
  const DominatorTree Tree;
  SmallPtrSet<const BasicBlock *, 16> Quick;
  SmallPtrSet<const PHINode *, 8> Visited;
  Shortage Result;
};

} // namespace

Shortage ShortageFinder::analyze(Function &F) {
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

Shortage ShortageFinder::summarize(Function &F) {
  // As deep as a container's way to operator new.
  constexpr unsigned MaxDepth = 10, MaxSize = 2000;
  Shortage Found;
  Found.HasQuickPath = true;
  if (Depth == MaxDepth || F.getInstructionCount() > MaxSize)
    return Found;
  if (auto [Entry, IsNew] = Known.try_emplace(&F, Found); !IsNew)
    return Entry->second;
  ValueToValueMapTy Map;
  Function *Copy = CloneFunction(&F, Map);
  ++Depth;
  Found = analyze(*Copy);
  --Depth;
  Copy->eraseFromParent();
  return Known[&F] = Found;
}

Shortage ShortageFinder::ofCall(const CallBase &Call) {
  Shortage Found;
  if (const InterceptedCall *Row = identifyDirectCall(Call);
      Row && Row->Role == CallRole::Allocates) {
    Found.ThrowsBadAlloc = Row->isOperator() && !Call.doesNotThrow();
    Found.ReturnsNull = !Found.ThrowsBadAlloc;
    return Found;
  }
  Function *Callee = Call.getCalledFunction();
  if (Callee && !Callee->isDeclaration() && !Call.doesNotReturn())
    Found = summarize(*Callee);
  else
    Found.HasQuickPath = Callee || !Call.getType()->isPointerTy();
  // Such a call is a point already.
  Found.HasQuickPath &= !Callee || !IsAllocator(*Callee);
  return Found;
}
