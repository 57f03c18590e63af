#include "calls/VirtualCalls.h"

#include "calls/TypeTests.h"
#include "support/Compat.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"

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

static bool hasMicrosoftAbi(const CallBase &Call) {
  return Triple(Call.getModule()->getTargetTriple()).isWindowsMSVCEnvironment();
}

/// Null unless \p V lies some bytes into another object.
static GetElementPtrInst *asAdjustment(Value *V) {
  GetElementPtrInst *Step = asIndexing(V);
  return Step && countsBytes(*Step) ? Step : nullptr;
}

static Value *withoutAdjustments(Value *V) {
  while (GetElementPtrInst *Step = asAdjustment(V))
    V = Step->getPointerOperand();
  return withoutCasts(V);
}

static Value *thisOf(const CallBase &Call) {
  return withoutCasts(Call.getArgOperand(
      Call.arg_size() > 1 && Call.paramHasAttr(0, Attribute::StructRet)));
}

/// Source code that names an object twice evaluates it twice, unless it is a
/// variable. So only the compiler uses one value for both the table and `this`.
/// Under Microsoft's ABI, it finds the base anew for each of them.
static bool passesAsThis(const CallBase &Call, Value *Object) {
  return !Call.arg_empty() &&
         (hasMicrosoftAbi(Call)
              ? withoutAdjustments(thisOf(Call)) == withoutAdjustments(Object)
              : thisOf(Call) == Object);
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

/// The read of the table pointer, if \p Step takes its offset from a table.
static LoadInst *matchVirtualBase(GetElementPtrInst &Step) {
  Value *Offset = Step.getOperand(1);
  // A constant may be added. Microsoft's tables hold 32 bits an entry.
  while (isa<BinaryOperator, SExtInst>(Offset)) {
    auto *Part = cast<Instruction>(Offset);
    Offset = Part->getOperand(Part->getNumOperands() > 1 &&
                              isa<Constant>(Part->getOperand(0)));
  }
  const std::optional<VirtualCall> Read = matchTableRead(Offset);
  if (!Read ||
      withoutAdjustments(addressOf(*Read->Table)) != withoutAdjustments(&Step))
    return nullptr;
  const auto *Index = dyn_cast<ConstantInt>(Read->Slot->getOperand(1));
  const bool IsMicrosofts = Offset->getType()->isIntegerTy(32);
  return Index && (IsMicrosofts || Index->isNegative()) ? Read->Table : nullptr;
}

SmallVector<LoadInst *, 2>
overthrow::readsOfVirtualBases(const CallBase &Call) {
  SmallVector<LoadInst *, 2> Reads;
  for (GetElementPtrInst *Step = asAdjustment(thisOf(Call)); Step;
       Step = asAdjustment(Step->getPointerOperand()))
    if (LoadInst *Read = matchVirtualBase(*Step))
      Reads.push_back(Read);
  return Reads;
}
