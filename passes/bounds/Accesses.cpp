#include "bounds/Accesses.h"

#include "support/FunctionFilter.h"

#include "llvm/Analysis/ScalarEvolution.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace overthrow;

/// How many of the leading arguments point to memory. _FORTIFY_SOURCE and
/// -fno-builtin leave calls in place of the intrinsics.
static unsigned pointersOf(const CallBase &Call) {
  if (isa<MemIntrinsic>(Call))
    return isa<MemTransferInst>(Call) ? 2 : 1;
  const Function *Callee = Call.getCalledFunction();
  if (!Callee || !Callee->isDeclaration() || Call.arg_size() < 3 ||
      !Call.getArgOperand(2)->getType()->isIntegerTy())
    return 0;
  StringRef Name = Callee->getName();
  if (Name.consume_front("__") && !Name.consume_back("_chk"))
    return 0;
  return Name == "memcpy" || Name == "memmove" ? 2 : Name == "memset";
}

SmallVector<Access, 2> overthrow::accessesOf(Instruction &I) {
  SmallVector<Access, 2> All;
  if (isSanitizerCode(I))
    return All;
  const auto Add = [&](Value *Pointer, Value *Size, bool IsWrite) {
    if (Pointer->getType()->isPointerTy() &&
        Pointer->getType()->getPointerAddressSpace() == 0 &&
        !Pointer->isSwiftError())
      All.push_back({&I, Pointer, Size, IsWrite});
  };
  const auto AddTyped = [&](Value *Pointer, Type *Moved, bool IsWrite) {
    const TypeSize Size =
        I.getModule()->getDataLayout().getTypeStoreSize(Moved);
    if (!Size.isScalable())
      Add(Pointer,
          ConstantInt::get(Type::getInt64Ty(I.getContext()),
                           Size.getKnownMinValue()),
          IsWrite);
  };
  if (auto *Load = dyn_cast<LoadInst>(&I))
    AddTyped(Load->getPointerOperand(), Load->getType(), false);
  else if (auto *Store = dyn_cast<StoreInst>(&I))
    AddTyped(Store->getPointerOperand(), Store->getValueOperand()->getType(),
             true);
  else if (auto *Update = dyn_cast<AtomicRMWInst>(&I))
    AddTyped(Update->getPointerOperand(), Update->getType(), true);
  else if (auto *Swap = dyn_cast<AtomicCmpXchgInst>(&I))
    AddTyped(Swap->getPointerOperand(), Swap->getCompareOperand()->getType(),
             true);
  else if (auto *Call = dyn_cast<CallBase>(&I))
    for (unsigned Index = pointersOf(*Call); Index-- > 0;)
      Add(Call->getArgOperand(Index), Call->getArgOperand(2), Index == 0);
  return All;
}

static Value *withoutOffsets(Value *Pointer) {
  // Unreachable code may compute a value from itself.
  constexpr unsigned MaxSteps = 64;
  for (unsigned Step = 0; Step != MaxSteps; ++Step) {
    if (!isa<GEPOperator>(Pointer) && !isa<BitCastOperator>(Pointer))
      break;
    Pointer = cast<Operator>(Pointer)->getOperand(0);
  }
  return Pointer;
}

Value *overthrow::baseOf(Value *Pointer, const DominatorTree &Dominators) {
  constexpr size_t MaxVisited = 16;
  Value *Nearest = withoutOffsets(Pointer), *Origin = nullptr;
  // A cursor that only ever moves within one object has that object's base.
  SmallVector<Value *, 8> Pending{Nearest};
  SmallPtrSet<Instruction *, 8> Merges;
  while (!Pending.empty()) {
    Value *Next = withoutOffsets(Pending.pop_back_val());
    if (isa<PHINode>(Next) || isa<SelectInst>(Next)) {
      auto *Merge = cast<Instruction>(Next);
      if (Merges.insert(Merge).second)
        append_range(Pending,
                     drop_begin(Merge->operands(), isa<SelectInst>(Merge)));
      if (Merges.size() > MaxVisited)
        return Nearest;
    } else if (Origin && Origin != Next) {
      return Nearest;
    } else {
      Origin = Next;
    }
  }
  // Otherwise the cursor may stem from an earlier turn of a loop.
  const bool IsCurrent =
      Origin && all_of(Merges, [&](const Instruction *Merge) {
        return Dominators.dominates(Origin, Merge);
      });
  return IsCurrent ? Origin : Nearest;
}

bool overthrow::staysWithin(const Access &Op, Value *Base, uint64_t Size,
                            ScalarEvolution *Ranges) {
  const auto *Fixed = dyn_cast<ConstantInt>(Op.Size);
  if (!Fixed || Fixed->getZExtValue() > Size)
    return false;
  const uint64_t Last = Size - Fixed->getZExtValue();
  int64_t Offset = 0;
  if (GetPointerBaseWithConstantOffset(
          Op.Pointer, Offset, Op.At->getModule()->getDataLayout()) == Base)
    return static_cast<uint64_t>(Offset) <= Last;
  if (!Ranges)
    return false;
  const SCEV *Distance =
      Ranges->getMinusSCEV(Ranges->getSCEV(Op.Pointer), Ranges->getSCEV(Base));
  return !isa<SCEVCouldNotCompute>(Distance) &&
         Ranges->getUnsignedRangeMax(Distance).ule(Last);
}
