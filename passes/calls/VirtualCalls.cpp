#include "calls/VirtualCalls.h"

#include "calls/TypeTests.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace overthrow;

/// Unlike stripPointerCasts, this tells an object from its first member.
static Value *withoutCasts(Value *V) {
  while (auto *Cast = dyn_cast<BitCastInst>(V))
    V = Cast->getOperand(0);
  return V;
}

static Value *addressOf(LoadInst &Load) {
  return withoutCasts(Load.getPointerOperand());
}

static GetElementPtrInst *asIndexing(Value *V) {
  auto *Step = dyn_cast<GetElementPtrInst>(withoutCasts(V));
  return Step && Step->getNumIndices() == 1 ? Step : nullptr;
}

static bool countsBytes(const GetElementPtrInst &Step) {
  return Step.getSourceElementType()->isIntegerTy(8);
}

/// Matches `(*object)[index]`.
static std::optional<VirtualCall> matchTableRead(Value *V) {
  auto *Entry = dyn_cast<LoadInst>(withoutCasts(V));
  GetElementPtrInst *Slot = Entry ? asIndexing(addressOf(*Entry)) : nullptr;
  if (!Slot)
    return std::nullopt;
  auto *Table = dyn_cast<LoadInst>(withoutCasts(Slot->getPointerOperand()));
  if (!Table)
    return std::nullopt;
  return VirtualCall{Table, Slot, false};
}

static std::optional<VirtualCall> matchMemberPointer(const PHINode &Callee) {
  if (Callee.getNumIncomingValues() != 2 ||
      !isa<IntToPtrInst>(Callee.getIncomingValue(1)))
    return std::nullopt;
  std::optional<VirtualCall> Found = matchTableRead(Callee.getIncomingValue(0));
  if (!Found || !countsBytes(*Found->Slot))
    return std::nullopt;
  Found->IsThroughMemberPointer = true;
  return Found;
}

/// Source code that names an object twice evaluates it twice, unless it is a
/// variable. So only the compiler uses one value for both the table and `this`.
static bool passesAsThis(const CallBase &Call, const Value *Object) {
  const unsigned This =
      Call.arg_size() > 1 && Call.paramHasAttr(0, Attribute::StructRet);
  return !Call.arg_empty() && withoutCasts(Call.getArgOperand(This)) == Object;
}

std::optional<VirtualCall> overthrow::matchVirtualCall(const CallBase &Call) {
  Value *Callee = withoutCasts(Call.getCalledOperand());
  const auto *Choice = dyn_cast<PHINode>(Callee);
  const std::optional<VirtualCall> Found =
      Choice ? matchMemberPointer(*Choice) : matchTableRead(Callee);
  if (!Found || !passesAsThis(Call, addressOf(*Found->Table)))
    return std::nullopt;
  if (Choice)
    return Found;
  const bool IsVariable =
      isa<Constant, AllocaInst, Argument>(addressOf(*Found->Table));
  if (!Found->Slot->getSourceElementType()->isPointerTy() ||
      !Found->Slot->hasAllConstantIndices() ||
      (IsVariable && !findTypeTest(*Found->Table)))
    return std::nullopt;
  return Found;
}

LoadInst *overthrow::matchVirtualBase(Value &Object) {
  GetElementPtrInst *Step = asIndexing(&Object);
  if (!Step || !countsBytes(*Step))
    return nullptr;
  Value *Offset = Step->getOperand(1);
  // A base of the virtual base lies a constant further on.
  if (auto *Sum = dyn_cast<BinaryOperator>(Offset))
    Offset = Sum->getOperand(0);
  const std::optional<VirtualCall> Read = matchTableRead(Offset);
  if (!Read ||
      addressOf(*Read->Table) != withoutCasts(Step->getPointerOperand()))
    return nullptr;
  const auto *Index = dyn_cast<ConstantInt>(Read->Slot->getOperand(1));
  return Index && Index->isNegative() ? Read->Table : nullptr;
}
