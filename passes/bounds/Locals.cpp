#include "bounds/Locals.h"

#include "bounds/Accesses.h"
#include "support/Compat.h"

#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace overthrow;

std::optional<uint64_t> overthrow::fixedSizeOf(const AllocaInst &Local) {
  const auto *Count = dyn_cast<ConstantInt>(Local.getArraySize());
  const TypeSize Each = Local.getModule()->getDataLayout().getTypeAllocSize(
      Local.getAllocatedType());
  if (!Count || Each.isScalable())
    return std::nullopt;
  return Count->getZExtValue() * Each.getKnownMinValue();
}

static bool isHarmless(const Use &Mention) {
  if (isa<ICmpInst>(Mention.getUser()))
    return true;
  const auto *Call = dyn_cast<CallBase>(Mention.getUser());
  if (!Call)
    return false;
  if (const auto *Known = dyn_cast<IntrinsicInst>(Call))
    return Known->isAssumeLikeIntrinsic() || isa<VAStartInst>(Known) ||
           isa<VAEndInst>(Known) || isa<VACopyInst>(Known);
  return Call->getCalledOperand()->getName() == "__ot_intercept" ||
         (Call->isArgOperand(&Mention) &&
          Call->isByValArgument(Call->getArgOperandNo(&Mention)));
}

bool overthrow::isExposed(AllocaInst &Local, ScalarEvolution *Ranges) {
  if (Local.isUsedWithInAlloca() || Local.isSwiftError() ||
      Local.getType()->getPointerAddressSpace() != 0 ||
      (!Local.getAllocatedType()->isAggregateType() &&
       !Local.isArrayAllocation()))
    return false;
  const std::optional<uint64_t> Size = fixedSizeOf(Local);
  if (!Size)
    return !isa<ConstantInt>(Local.getArraySize());
  SmallVector<Instruction *, 8> Pending{&Local};
  while (!Pending.empty()) {
    Instruction *Pointer = Pending.pop_back_val();
    for (const Use &Mention : Pointer->uses()) {
      auto *User = cast<Instruction>(Mention.getUser());
      if (isa<GetElementPtrInst>(User) || isa<BitCastInst>(User)) {
        Pending.push_back(User);
        continue;
      }
      // It escapes if it is an operand more often than it is an address.
      auto Unexplained = count(User->operands(), Pointer);
      for (const Access &Op : accessesOf(*User))
        Unexplained -=
            Op.Pointer == Pointer && staysWithin(Op, &Local, *Size, Ranges);
      if (Unexplained && !isHarmless(Mention))
        return true;
    }
  }
  return false;
}
