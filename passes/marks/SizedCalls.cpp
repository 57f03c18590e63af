#include "marks/SizedCalls.h"

#include "calls/Callees.h"
#include "flows/Reloads.h"
#include "flows/ResultFlow.h"
#include "overthrow/flows.h"
#include "support/FunctionFilter.h"
#include "support/Sites.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Operator.h"

using namespace llvm;
using namespace overthrow;

static bool isSize(const Value *V) {
  return V->getType()->isIntegerTy() &&
         V->getType()->getIntegerBitWidth() >= 32;
}

static bool dependsOnParameter(const Value *V, unsigned Depth = 0) {
  constexpr unsigned MaxDepth = 6;
  if (isa<Argument>(V) || Depth == MaxDepth)
    return isa<Argument>(V);
  auto Depends = [&](const Value *From) {
    return dependsOnParameter(From, Depth + 1);
  };
  if (isa<CastInst, BinaryOperator, PHINode, SelectInst>(V))
    return any_of(cast<User>(V)->operand_values(), Depends);
  const auto *Load = dyn_cast<LoadInst>(V);
  return Load && isa<AllocaInst>(Load->getPointerOperand()) &&
         any_of(Load->getPointerOperand()->users(), [&](const User *U) {
           return isa<StoreInst>(U) && Depends(U->getOperand(0));
         });
}

/// A function's symbol, or the variable or member that holds the pointer. Empty
/// if it has no such name.
static std::string nameOfCallee(const CallBase &Call) {
  const Value *Callee = Call.getCalledOperand()->stripPointerCasts();
  if (const auto *Direct = dyn_cast<Function>(Callee))
    return Direct->isDeclaration() || isUsersFunction(*Direct)
               ? Direct->getName().str()
               : "";
  const auto *Load = dyn_cast<LoadInst>(Callee);
  const Value *Place = Load ? Load->getPointerOperand() : Callee;
  const auto *Member = dyn_cast<GEPOperator>(Place);
  const auto *Owner =
      Member ? dyn_cast<StructType>(Member->getSourceElementType()) : nullptr;
  if (Owner && Owner->hasName() && Member->hasAllConstantIndices())
    return (Owner->getName() + "." +
            Twine(cast<ConstantInt>(*(Member->idx_end() - 1))->getZExtValue()))
        .str();
  if (isa<GlobalVariable>(Place))
    return ("*" + Place->getName()).str();
  // A call that returns the pointer's address, as for one in each thread.
  const auto *Getter = dyn_cast<CallBase>(Place);
  return Getter && Getter->getCalledFunction() && Getter->arg_empty()
             ? ("*" + Getter->getCalledFunction()->getName()).str()
             : "";
}

bool overthrow::listSizedCalls(const Function &F, std::string &Entries) {
  SmallVector<const CallBase *, 4> Sized;
  for (const Instruction &I : instructions(F))
    if (const auto *Call = dyn_cast<CallBase>(&I);
        Call && !isa<IntrinsicInst>(Call) && Call->getType()->isPointerTy() &&
        any_of(Call->args(), isSize))
      Sized.push_back(Call);
  if (Sized.empty())
    return false;
  const ReloadFinder Memory(F);
  bool WrapsKnown = false;
  for (const CallBase *Call : Sized) {
    const InterceptedCall *Row =
        Call->isIndirectCall() ? nullptr : identifyDirectCall(*Call);
    const std::string Callee = Row ? "" : nameOfCallee(*Call);
    // A reference is no allocator's result.
    if (Row ? Row->Role != CallRole::Allocates
            : Callee.empty() || Call->hasRetAttr(Attribute::NonNull) ||
                  isCxxLibrarySymbol(Callee) || isFrameworkSymbol(Callee))
      continue;
    const bool Wraps = F.getReturnType()->isPointerTy() &&
                       (followResult(*Call, Memory) & __ot::Returned) &&
                       any_of(Call->args(), [](const Value *V) {
                         return isSize(V) && dependsOnParameter(V);
                       });
    WrapsKnown |= Wraps && Row;
    if (Wraps || !Row)
      Entries += Callee + "\n" + (Wraps ? F.getName().str() : "") + "\n" +
                 describeSite(*Call) + '\0';
  }
  return WrapsKnown;
}
