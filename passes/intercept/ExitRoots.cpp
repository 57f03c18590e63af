#include "intercept/ExitRoots.h"

#include "support/Compat.h"
#include "support/Frames.h"

#include "llvm/Analysis/StackLifetime.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace overthrow;

static bool containsPointer(const Type *T) {
  if (T->isPointerTy())
    return T->getPointerAddressSpace() == 0;
  return T->isAggregateType() && any_of(T->subtypes(), containsPointer);
}

static SmallVector<AllocaInst *, 16> findLocalsWithPointers(Function &F) {
  SmallVector<AllocaInst *, 16> Locals;
  for (Instruction &I : instructions(F))
    if (auto *Local = dyn_cast<AllocaInst>(&I))
      if (containsPointer(Local->getAllocatedType()) && !Local->isSwiftError())
        Locals.push_back(Local);
  return Locals;
}

/// The variable may be unset, which is no fault of the program's.
static Instruction *hideFromSanitizers(Instruction *Access) {
  Access->setMetadata("nosanitize", MDNode::get(Access->getContext(), {}));
  return Access;
}

/// A pointer's value, or an aggregate's address: once that escapes, the
/// aggregate stays in memory and up to date.
static Value *emitRoot(IRBuilder<> &Builder, AllocaInst &Local) {
  Value *Root = &Local;
  if (Local.getAllocatedType()->isPointerTy() && !Local.isArrayAllocation())
    Root = hideFromSanitizers(
        Builder.CreateLoad(Local.getAllocatedType(), &Local));
  return Builder.CreatePointerCast(Root, bytePointerType(Local.getContext()));
}

void overthrow::keepLocalsAtExits(Function &F, ArrayRef<CallBase *> Exits) {
  if (Exits.empty() || F.hasOptNone())
    return;
  const SmallVector<AllocaInst *, 16> Locals = findLocalsWithPointers(F);
  if (Locals.empty())
    return;

  const DominatorTree Dominators(F);
  StackLifetime Scopes(F, Locals, StackLifetime::LivenessType::May);
  Scopes.run();

  IRBuilder<> Builder(firstAfterAllocas(F));
  Type *RootsType =
      ArrayType::get(bytePointerType(F.getContext()), Locals.size());
  AllocaInst *Roots = Builder.CreateAlloca(RootsType, nullptr, "ot.roots");

  for (CallBase *Exit : Exits) {
    if (!Scopes.isReachable(Exit))
      continue;
    Builder.SetInsertPoint(Exit);
    unsigned Used = 0;
    for (AllocaInst *Local : Locals) {
      if (!Dominators.dominates(Local, Exit) ||
          !Scopes.isAliveAfter(Local, Exit))
        continue;
      Value *Root = emitRoot(Builder, *Local);
      Value *Slot =
          Builder.CreateConstInBoundsGEP2_32(RootsType, Roots, 0, Used++);
      hideFromSanitizers(Builder.CreateStore(Root, Slot, /*isVolatile=*/true));
    }
  }
}
