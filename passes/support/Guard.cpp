#include "support/Guard.h"

#include "support/HookType.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;

static constexpr uint32_t OddsAgainstWatching = 2000;

Instruction *overthrow::emitGuard(Instruction &Next, const DebugLoc &Location) {
  IRBuilder<> Builder(&Next);
  Builder.SetCurrentDebugLocation(Location);
  LLVMContext &Context = Next.getContext();
  Type *FlagType = lowerType<decltype(__ot_watching)>(Context);
  LoadInst *Flag = Builder.CreateLoad(
      FlagType, Next.getModule()->getOrInsertGlobal("__ot_watching", FlagType));
  Flag->setAtomic(AtomicOrdering::Monotonic);
  Flag->setMetadata("nosanitize", MDNode::get(Context, {}));
  return SplitBlockAndInsertIfThen(
      Builder.CreateIsNotNull(Flag), &Next, /*Unreachable=*/false,
      MDBuilder(Context).createBranchWeights(1, OddsAgainstWatching));
}
