#include "flows/Parameters.h"

#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace overthrow;

static constexpr unsigned MaxTracedValues = 32;

static const AllocaInst *loadedLocal(const Value &V) {
  const auto *Load = dyn_cast<LoadInst>(&V);
  return Load ? dyn_cast<AllocaInst>(Load->getPointerOperand()) : nullptr;
}

static bool holdsParameter(const AllocaInst &Local) {
  for (const Argument &Parameter : Local.getFunction()->args())
    for (const User *U : Parameter.users())
      if (const auto *Store = dyn_cast<StoreInst>(U))
        if (Store->getPointerOperand() == &Local)
          return true;
  return false;
}

bool overthrow::isOutParameter(const Value &Address) {
  if (const auto *Cast = dyn_cast<BitCastInst>(&Address))
    return isOutParameter(*Cast->getOperand(0));
  if (const auto *Element = dyn_cast<GetElementPtrInst>(&Address))
    return Element->getNumIndices() == 1 && Element->hasAllZeroIndices() &&
           isOutParameter(*Element->getPointerOperand());
  const AllocaInst *Local = loadedLocal(Address);
  return Local ? holdsParameter(*Local) : isa<Argument>(Address);
}

static bool stepsBack(const GetElementPtrInst &Step) {
  const DataLayout &Layout = Step.getModule()->getDataLayout();
  APInt Offset(Layout.getIndexTypeSizeInBits(Step.getType()), 0);
  return Step.accumulateConstantOffset(Layout, Offset) && Offset.isNegative();
}

static bool comesFromParameter(const Value &V,
                               SmallPtrSetImpl<const Value *> &Seen) {
  if (const auto *Parameter = dyn_cast<Argument>(&V))
    return !Parameter->hasStructRetAttr();
  // A cycle, as in `p -= 8`, adds no other source.
  if (!Seen.insert(&V).second)
    return true;
  if (Seen.size() > MaxTracedValues)
    return false;
  if (const auto *Cast = dyn_cast<CastInst>(&V))
    return comesFromParameter(*Cast->getOperand(0), Seen);
  if (const auto *Step = dyn_cast<GetElementPtrInst>(&V))
    return stepsBack(*Step) &&
           comesFromParameter(*Step->getPointerOperand(), Seen);

  const AllocaInst *Local = loadedLocal(V);
  if (!Local)
    return false;
  bool IsSet = false;
  for (const User *U : Local->users()) {
    const auto *Store = dyn_cast<StoreInst>(U);
    if (!Store || Store->getPointerOperand() != Local)
      continue;
    if (!comesFromParameter(*Store->getValueOperand(), Seen))
      return false;
    IsSet = true;
  }
  return IsSet;
}

bool overthrow::passesParameter(const CallBase &Call) {
  SmallVector<const Value *, 4> Pointers;
  for (unsigned I = 0; I != Call.arg_size(); ++I)
    if (Call.getArgOperand(I)->getType()->isPointerTy() &&
        !Call.paramHasAttr(I, Attribute::StructRet))
      Pointers.push_back(Call.getArgOperand(I));
  const auto IsParameter = [](const Value *Pointer) {
    SmallPtrSet<const Value *, 8> Seen;
    return comesFromParameter(*Pointer, Seen);
  };
  return !Pointers.empty() &&
         (IsParameter(Pointers.front()) || IsParameter(Pointers.back()));
}
