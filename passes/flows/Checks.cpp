#include "flows/Checks.h"

#include "support/Compat.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Instructions.h"

using namespace llvm;
using namespace overthrow;

/// Clang marks the operator calls of new and delete expressions as `builtin`.
static bool isOperatorCallAt(const Value &V, const DebugLoc &Location) {
  const auto *Call = dyn_cast<CallBase>(&V);
  return Call && Call->getAttributes().hasFnAttr(Attribute::Builtin) &&
         isSamePlace(Call->getDebugLoc(), Location);
}

static bool guardsDelete(const ICmpInst &Comparison) {
  const auto *Branch = dyn_cast<BranchInst>(Comparison.getNextNode());
  return Branch && Branch->isConditional() &&
         any_of(*Branch->getSuccessor(1), [&](const Instruction &I) {
           return I.getType()->isVoidTy() &&
                  isOperatorCallAt(I, Comparison.getDebugLoc());
         });
}

bool overthrow::canDetectFailure(const ICmpInst &Comparison) {
  const Value *Left = Comparison.getOperand(0);
  if (!Left->getType()->isPointerTy())
    return true;
  if (Comparison.isRelational())
    return isa<Constant>(Left) || isa<Constant>(Comparison.getOperand(1));
  return Comparison.getPredicate() == ICmpInst::ICMP_NE ||
         (!isOperatorCallAt(*Left, Comparison.getDebugLoc()) &&
          !guardsDelete(Comparison));
}
