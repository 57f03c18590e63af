#include "autofree/Proof.h"

#include "llvm/ADT/SetVector.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/Transforms/Utils/PromoteMemToReg.h"

using namespace llvm;
using namespace overthrow;

namespace {

/// Everything that may hold a block's address. Each load of a variable counts,
/// whatever else was assigned to it.
class AliasCollector {
public:
  /// Returns false if the address may go anywhere else.
  bool collect(const CallBase &Allocation) {
    Values.insert(&Allocation);
    for (size_t I = 0; I != Values.size(); ++I)
      for (const Use &Each : Values[I]->uses())
        if (!follow(Each))
          return false;
    return true;
  }

  SmallSetVector<const Instruction *, 16> Values;
  SmallSetVector<const AllocaInst *, 4> Variables;
  bool IsUsed = false;

private:
  bool follow(const Use &Address) {
    const auto *User = cast<Instruction>(Address.getUser());
    if (isa<BitCastInst, GetElementPtrInst>(User)) {
      Values.insert(User);
      return User->getType()->isPointerTy();
    }
    if (const auto *Store = dyn_cast<StoreInst>(User))
      if (Address.getOperandNo() != StoreInst::getPointerOperandIndex())
        return followVariable(Store->getPointerOperand());
    if (isa<AssumeInst>(User))
      return true;
    IsUsed = true;
    if (isa<ICmpInst>(User))
      return isa<ConstantPointerNull>(
          User->getOperand(1 - Address.getOperandNo()));
    return isa<LoadInst, StoreInst, MemIntrinsic>(User);
  }

  bool followVariable(const Value *Place) {
    const auto *Variable = dyn_cast<AllocaInst>(Place);
    if (!Variable)
      return false;
    if (!Variables.insert(Variable))
      return true;
    for (const User *Each : Variable->users())
      if (const auto *Load = dyn_cast<LoadInst>(Each)) {
        if (!Load->getType()->isPointerTy())
          return false;
        Values.insert(Load);
      }
    return isAllocaPromotable(Variable);
  }
};

using Test = function_ref<bool(const Instruction &)>;

} // namespace

/// Whether some path from \p Start meets a goal before it meets a barrier.
static bool reaches(const Instruction &Start, Test IsGoal, Test IsBarrier) {
  SmallVector<const Instruction *, 16> Pending;
  SmallPtrSet<const BasicBlock *, 16> Entered;
  const auto GoOn = [&](const Instruction &From) {
    if (!From.isTerminator())
      return Pending.push_back(From.getNextNode());
    for (const BasicBlock *Next : successors(From.getParent()))
      if (Entered.insert(Next).second)
        Pending.push_back(&Next->front());
  };
  GoOn(Start);
  while (!Pending.empty()) {
    const Instruction &Next = *Pending.pop_back_val();
    if (IsGoal(Next))
      return true;
    if (!IsBarrier(Next))
      GoOn(Next);
  }
  return false;
}

/// Whether what \p Holder, a variable or a value, has before \p Allocation may
/// be read after it.
static bool isLiveAcross(const Instruction &Holder,
                         const CallBase &Allocation) {
  const bool IsVariable = isa<AllocaInst>(Holder);
  const auto Reads = [&](const Instruction &I) {
    return (!IsVariable || isa<LoadInst>(I)) &&
           is_contained(I.operands(), &Holder);
  };
  const auto Writes = [&](const Instruction &I) {
    const auto *Store = dyn_cast<StoreInst>(&I);
    return &I == &Holder ||
           (IsVariable && Store && Store->getPointerOperand() == &Holder);
  };
  return &Holder != &Allocation && reaches(Allocation, Reads, Writes);
}

/// After setjmp or a coroutine's suspension, the function goes on in ways that
/// its branches and returns do not show.
static bool hidesControlFlow(const Instruction &I) {
  const auto *Call = dyn_cast<CallBase>(&I);
  return Call && (Call->hasFnAttr(Attribute::ReturnsTwice) ||
                  Call->getIntrinsicID() == Intrinsic::eh_sjlj_setjmp ||
                  Call->getIntrinsicID() == Intrinsic::coro_begin);
}

Lost overthrow::proveLost(const CallBase &Allocation) {
  AliasCollector Found;
  if (!Found.collect(Allocation))
    return Lost::Unproven;
  if (!Found.IsUsed)
    return Lost::AtOnce;
  if (any_of(instructions(*Allocation.getFunction()), hidesControlFlow))
    return Lost::Unproven;
  if (!reaches(
          Allocation, [&](const Instruction &I) { return &I == &Allocation; },
          [](const Instruction &) { return false; })) {
    // A block that is still held at a call to exit is no leak.
    const auto IsReturn = [](const Instruction &I) {
      return isa<ReturnInst>(I);
    };
    return reaches(Allocation, IsReturn,
                   [](const Instruction &) { return false; })
               ? Lost::AtExits
               : Lost::Unproven;
  }
  const auto IsLive = [&](const Instruction *Holder) {
    return isLiveAcross(*Holder, Allocation);
  };
  return any_of(Found.Variables, IsLive) || any_of(Found.Values, IsLive)
             ? Lost::Unproven
             : Lost::AtExitsAndNextTurn;
}
