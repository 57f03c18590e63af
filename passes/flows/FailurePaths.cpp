#include "flows/FailurePaths.h"

#include "flows/Worklist.h"

#include "support/FunctionFilter.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace overthrow;

static constexpr unsigned MaxCleanupBlocks = 64;
static constexpr unsigned MaxFailureBlocks = 16;
static constexpr unsigned MaxConditionParts = 4;

using BlockQueue = Worklist<const BasicBlock *>;

static void queueNormalSuccessors(const BasicBlock &Block, BlockQueue &Queue) {
  for (const BasicBlock *Next : successors(&Block))
    if (!Next->isEHPad())
      Queue.insert(Next);
}

template <typename Predicate>
static bool hasCall(const BasicBlock &Block, Predicate Matches) {
  return any_of(Block, [&](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    return Call && Matches(*Call);
  });
}

static bool terminates(const CallBase &Call) {
  const StringRef Name = Call.getCalledOperand()->getName();
  return Name == "__clang_call_terminate" || Name == "_ZSt9terminatev";
}

/// `noexcept` has the clause of `catch (...)`, and may run destructors first.
static bool endsInTerminate(const BasicBlock &Pad) {
  const auto BeginsCatch = [](const CallBase &Call) {
    return Call.getCalledOperand()->getName() == "__cxa_begin_catch";
  };
  BlockQueue Queue;
  Queue.insert(&Pad);
  for (unsigned I = 0; I != Queue.size() && I != MaxCleanupBlocks; ++I) {
    if (hasCall(*Queue[I], BeginsCatch))
      return false;
    if (hasCall(*Queue[I], terminates))
      return true;
    queueNormalSuccessors(*Queue[I], Queue);
  }
  return false;
}

/// Under Microsoft's ABI, each cleanup leads to the next, or to the handlers.
static bool reachesCatchSwitch(const BasicBlock &Pad) {
  BlockQueue Queue;
  Queue.insert(&Pad);
  for (unsigned I = 0; I != Queue.size() && I != MaxCleanupBlocks; ++I) {
    const Instruction *End = Queue[I]->getTerminator();
    if (isa<CatchSwitchInst>(End))
      return true;
    if (const auto *Next = dyn_cast<CleanupReturnInst>(End);
        Next && Next->hasUnwindDest())
      Queue.insert(Next->getUnwindDest());
    queueNormalSuccessors(*Queue[I], Queue);
  }
  return false;
}

bool overthrow::isCaught(const CallBase &Call) {
  const auto *Invoke = dyn_cast<InvokeInst>(&Call);
  const LandingPadInst *Pad = Invoke ? Invoke->getLandingPadInst() : nullptr;
  if (!Pad)
    return Invoke && reachesCatchSwitch(*Invoke->getUnwindDest());
  for (unsigned I = 0; I != Pad->getNumClauses(); ++I)
    if (Pad->isCatch(I))
      return !isa<ConstantPointerNull>(Pad->getClause(I)) ||
             !endsInTerminate(*Pad->getParent());
  return false;
}

static bool neverReturns(const BasicBlock *Start) {
  const auto IsNoReturn = [](const CallBase &Call) {
    return Call.doesNotReturn();
  };
  BlockQueue Queue;
  Queue.insert(Start);
  bool Ends = false;
  for (unsigned I = 0; I != Queue.size(); ++I) {
    if (I == MaxFailureBlocks || isa<ReturnInst>(Queue[I]->getTerminator()))
      return false;
    if (hasCall(*Queue[I], IsNoReturn))
      Ends = true;
    else
      queueNormalSuccessors(*Queue[I], Queue);
  }
  return Ends;
}

/// In `if (!p && size)`, the block that tests `size`.
static const BasicBlock *restOfCondition(const BasicBlock &Test) {
  for (const BasicBlock *Next : successors(&Test)) {
    const auto *Branch = dyn_cast<BranchInst>(Next->getTerminator());
    if (!Branch || !Branch->isConditional() || !Next->getSinglePredecessor())
      continue;
    for (const BasicBlock *Target : successors(Next))
      if (is_contained(successors(&Test), Target))
        return Next;
  }
  return nullptr;
}

bool overthrow::leadsToNoReturn(const Instruction &Branch) {
  const BasicBlock *Test = Branch.getParent();
  for (unsigned I = 0; Test && I != MaxConditionParts; ++I) {
    if (any_of(successors(Test), neverReturns))
      return true;
    Test = restOfCondition(*Test);
  }
  return false;
}

bool overthrow::returnsAtOnce(const Instruction &Branch) {
  const auto HasEffect = [](const Instruction &I) {
    return I.mayHaveSideEffects() && !isa<IntrinsicInst>(I) &&
           !isSanitizerCode(I);
  };
  for (const BasicBlock *Block : successors(Branch.getParent()))
    for (unsigned I = 0; Block && I != MaxFailureBlocks;
         ++I, Block = Block->getSingleSuccessor()) {
      if (any_of(*Block, HasEffect))
        break;
      if (isa<ReturnInst>(Block->getTerminator()))
        return true;
    }
  return false;
}
