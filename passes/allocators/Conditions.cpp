#include "allocators/Conditions.h"

#include "flows/FailurePaths.h"
#include "flows/Worklist.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace overthrow;

bool overthrow::dependsOnState(const Value &Condition) {
  Worklist<const Value *> Queue;
  Queue.insert(&Condition);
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

static bool isZero(const Value *V) {
  const auto *Number = dyn_cast<Constant>(V);
  return Number && Number->isNullValue();
}

/// Looks past `!`, `!= 0` and __builtin_expect.
static const Value *stripTruthTests(const Value *V) {
  for (;;) {
    const auto *Step = dyn_cast<Instruction>(V);
    const auto *Test = dyn_cast<ICmpInst>(V);
    const auto *Hint = dyn_cast<IntrinsicInst>(V);
    if (!(Test && Test->isEquality() && isZero(Test->getOperand(1))) &&
        !(Hint && Hint->getIntrinsicID() == Intrinsic::expect) &&
        !isa<ZExtInst, SExtInst, TruncInst>(V) &&
        !(Step && Step->getOpcode() == Instruction::Xor))
      return V;
    V = Step->getOperand(0);
  }
}

bool overthrow::comparesAmounts(const Value &Condition) {
  const Value *Inner = stripTruthTests(&Condition);
  // A flag or a tag is compared with a constant, and for equality.
  if (const auto *Test = dyn_cast<ICmpInst>(Inner))
    return Test->isRelational() ||
           none_of(Test->operand_values(),
                   [](const Value *V) { return isa<Constant>(V); });
  const auto *Call = dyn_cast<CallBase>(Inner);
  const Function *Helper = Call ? Call->getCalledFunction() : nullptr;
  if (!Helper || Helper->size() != 1 || Helper == Call->getFunction())
    return false;
  const auto *Return = dyn_cast<ReturnInst>(Helper->front().getTerminator());
  const Value *Result = Return ? Return->getReturnValue() : nullptr;
  return Result && isa<ICmpInst>(stripTruthTests(Result)) &&
         comparesAmounts(*Result);
}

/// The same variable, or the same member of some object.
static bool isSameLocation(const Value *A, const Value *B) {
  const auto *First = dyn_cast<GetElementPtrInst>(A),
             *Second = dyn_cast<GetElementPtrInst>(B);
  if (!First || !Second)
    return A == B;
  return First->getSourceElementType() == Second->getSourceElementType() &&
         First->getNumOperands() == Second->getNumOperands() &&
         (!First->getSourceElementType()->isStructTy() ||
          First->getOperand(First->getNumOperands() - 1) ==
              Second->getOperand(Second->getNumOperands() - 1));
}

bool overthrow::readsFreeList(const LoadInst &Load) {
  const auto IsNullTest = [](const User *Each) {
    return isa<ICmpInst>(Each) && isZero(Each->getOperand(1));
  };
  if (!Load.getType()->isPointerTy() || none_of(Load.users(), IsNullTest))
    return false;
  bool Pops = false;
  for (const Instruction &I : instructions(*Load.getFunction())) {
    const auto *Store = dyn_cast<StoreInst>(&I);
    if (!Store ||
        !isSameLocation(Store->getPointerOperand(), Load.getPointerOperand()))
      continue;
    // Anything else, such as a first page, would take the place of what is
    // there.
    const Value *Next = Store->getValueOperand()->stripPointerCasts();
    if (!isa<LoadInst>(Next) && !isZero(Next))
      return false;
    Pops = true;
  }
  return Pops;
}

bool overthrow::isKnownNonNull(const Value &V, const BasicBlock &At,
                               const DominatorTree &Tree) {
  for (const DomTreeNode *Node = Tree.getNode(&At); Node;
       Node = Node->getIDom())
    if (const auto *Branch =
            dyn_cast<BranchInst>(Node->getBlock()->getTerminator());
        Branch && Branch->isConditional() &&
        stripTruthTests(Branch->getCondition()) == &V &&
        leadsToNoReturn(*Branch))
      return true;
  return false;
}
