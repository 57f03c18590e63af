// Chooses the accesses that need a check, and groups them.
#include "bounds/Checks.h"

#include "bounds/Locals.h"

#include "llvm/ADT/PostOrderIterator.h"
#include "llvm/Analysis/MemoryBuiltins.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/CFG.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace overthrow;

namespace {

/// What holds since the last call, which could have freed anything.
struct CheckedState {
  SmallVector<size_t, 8> Checks;
  /// A block that the last call allocated, if its size is constant.
  Value *Fresh = nullptr;
  uint64_t FreshSize = 0;
};

class Planner {
public:
  Planner(const DominatorTree &Dominators, ScalarEvolution &Ranges)
      : Dominators(Dominators), Ranges(Ranges) {}

  void visit(BasicBlock &Block);
  std::vector<Check> take() { return std::move(Checks); }

private:
  bool isProven(const Access &Op, Value *Base, const CheckedState &Known);
  void consider(const Access &Op, CheckedState &Known);

  const DominatorTree &Dominators;
  ScalarEvolution &Ranges;
  std::vector<Check> Checks;
  DenseMap<const BasicBlock *, CheckedState> AtEnd;
};

} // namespace

bool Planner::isProven(const Access &Op, Value *Base,
                       const CheckedState &Known) {
  // Globals, scalars and arguments passed by value are not the runtime's.
  if (const auto *Parameter = dyn_cast<Argument>(Base))
    return Parameter->hasByValAttr();
  if (const auto *Call = dyn_cast<IntrinsicInst>(Base))
    return Call->getCalledFunction()->getName().contains("threadlocal");
  if (auto *Local = dyn_cast<AllocaInst>(Base)) {
    const std::optional<uint64_t> Size = fixedSizeOf(*Local);
    return (!Local->getAllocatedType()->isAggregateType() &&
            !Local->isArrayAllocation()) ||
           (Size && staysWithin(Op, Base, *Size, &Ranges));
  }
  return isa<Constant>(Base) || !Base->getType()->isPointerTy() ||
         (Base == Known.Fresh &&
          staysWithin(Op, Base, Known.FreshSize, &Ranges));
}

void Planner::consider(const Access &Op, CheckedState &Known) {
  constexpr int64_t Widest = 1 << 20;
  constexpr size_t MaxRemembered = 32;
  Value *Base = baseOf(Op.Pointer, Dominators);
  if (isProven(Op, Base, Known))
    return;
  int64_t Begin = 0, End = 0;
  Value *Root = Op.Pointer;
  if (const auto *Size = dyn_cast<ConstantInt>(Op.Size);
      Size && Size->getZExtValue() < Widest) {
    if (Size->isZero())
      return;
    Root = GetPointerBaseWithConstantOffset(
        Root, Begin, Op.At->getModule()->getDataLayout());
    if (Begin < -Widest || Begin > Widest) {
      Root = Op.Pointer;
      Begin = 0;
    }
    End = Begin + Size->getSExtValue();
  }

  size_t Lookup = Checks.size();
  for (const size_t Index : Known.Checks) {
    Check &Earlier = Checks[Index];
    if (Earlier.Base != Base)
      continue;
    Lookup = Earlier.Lookup;
    if (Earlier.Root != Root || Begin == End || Earlier.Begin == Earlier.End)
      continue;
    // Within a block, every access is made if the first is.
    if (Earlier.Members[0].first.At->getParent() == Op.At->getParent()) {
      Earlier.Begin = std::min(Earlier.Begin, Begin);
      Earlier.End = std::max(Earlier.End, End);
      Earlier.Members.emplace_back(Op, Begin);
      return;
    }
    if (Earlier.Begin <= Begin && End <= Earlier.End)
      return;
  }
  if (Known.Checks.size() == MaxRemembered)
    Known.Checks.erase(Known.Checks.begin());
  Known.Checks.push_back(Checks.size());
  Checks.push_back({Base, Root, Begin, End, {{Op, Begin}}, Lookup});
}

void Planner::visit(BasicBlock &Block) {
  // Keeps the checks that all predecessors have made. A loop's back edge has
  // nothing yet.
  CheckedState Known;
  bool IsFirst = true;
  for (const BasicBlock *Before : predecessors(&Block)) {
    const CheckedState There = AtEnd.lookup(Before);
    if (std::exchange(IsFirst, false))
      Known = There;
    erase_if(Known.Checks,
             [&](size_t Index) { return !is_contained(There.Checks, Index); });
    if (There.Fresh != Known.Fresh)
      Known.Fresh = nullptr;
  }
  for (Instruction &I : Block) {
    const SmallVector<Access, 2> Op = accessesOf(I);
    for (const Access &Each : Op)
      consider(Each, Known);
    const auto *Call = dyn_cast<CallBase>(&I);
    if (!Call || !Op.empty() ||
        (isa<IntrinsicInst>(Call) && !Call->doesNotReturn()))
      continue;
    Known = {};
    if (Call->hasFnAttr(Attribute::AllocSize) &&
        Call->getType()->isPointerTy() &&
        getObjectSize(Call, Known.FreshSize, Block.getModule()->getDataLayout(),
                      nullptr))
      Known.Fresh = &I;
  }
  AtEnd[&Block] = std::move(Known);
}

std::vector<Check> overthrow::planChecks(Function &F,
                                         const DominatorTree &Dominators,
                                         ScalarEvolution &Ranges) {
  Planner Plan(Dominators, Ranges);
  for (BasicBlock *Block : ReversePostOrderTraversal<Function *>(&F))
    Plan.visit(*Block);
  return Plan.take();
}
