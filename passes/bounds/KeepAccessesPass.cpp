#include "Passes.h"

#include "bounds/Locals.h"
#include "support/Frames.h"
#include "support/FunctionFilter.h"

#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace overthrow;

static constexpr const char *Borrowed = "overthrow-borrowed-attribute";
static constexpr const char *Pin = "overthrow-pin";

static bool holdsArray(Type *T) {
  const auto *Record = dyn_cast<StructType>(T);
  if (!Record)
    return T->isArrayTy();
  return !(Record->hasName() && Record->getName().contains("std::")) &&
         any_of(Record->elements(), holdsArray);
}

static void pin(Value &Array, Instruction &End) {
  IRBuilder<> Builder(&End);
  CallInst *Use = Builder.CreateCall(
      InlineAsm::get(
          FunctionType::get(Builder.getVoidTy(), {Array.getType()}, false), "",
          "r,~{memory}", /*hasSideEffects=*/true),
      {&Array});
  Use->addFnAttr(Attribute::get(End.getContext(), Pin));
  Use->setDoesNotThrow();
}

/// An overflow is undefined, so the optimizer deletes one that it can see. It
/// has to keep what an opaque use at the array's end might read.
static void pinArrays(Function &F) {
  SmallPtrSet<const Value *, 4> Fixed;
  SmallVector<AllocaInst *, 2> Varying;
  for (Instruction &I : instructions(F))
    if (auto *Local = dyn_cast<AllocaInst>(&I); Local && !fixedSizeOf(*Local))
      Varying.push_back(Local);
    else if (Local && holdsArray(Local->getAllocatedType()) &&
             isExposed(*Local, nullptr))
      Fixed.insert(Local);
  DominatorTree Dominators;
  if (!Varying.empty())
    Dominators.recalculate(F);
  for (Instruction &I : instructions(F)) {
    auto *End = dyn_cast<IntrinsicInst>(&I);
    if (End && End->getIntrinsicID() == Intrinsic::lifetime_end) {
      Value *Array = End->getArgOperand(End->arg_size() - 1);
      if (Fixed.contains(Array->stripPointerCasts()))
        pin(*Array, I);
    } else if (End && End->getIntrinsicID() == Intrinsic::stackrestore) {
      for (AllocaInst *Array : Varying)
        if (Dominators.dominates(Array, End))
          pin(*Array, I);
    }
  }
}

PreservedAnalyses KeepAccessesPass::run(Module &M, ModuleAnalysisManager &) {
  const bool HasSanitizer = any_of(M, [](const Function &F) {
    return F.hasFnAttribute(Attribute::SanitizeAddress);
  });
  for (Function &F : M) {
    if (!claimFunction(F, "keeps-accesses"))
      continue;
    keepFrameVisible(F);
    // With this attribute, no load is widened or made on speculation. A callee
    // is inlined only if it has it too.
    if (!HasSanitizer) {
      F.addFnAttr(Attribute::SanitizeAddress);
      F.addFnAttr(Borrowed);
    }
    if (!F.hasOptNone() && isUsersFunction(F))
      pinArrays(F);
  }
  return PreservedAnalyses::none();
}

void KeepAccessesPass::undo(Function &F) {
  if (F.hasFnAttribute(Borrowed)) {
    F.removeFnAttr(Attribute::SanitizeAddress);
    F.removeFnAttr(Borrowed);
  }
  for (Instruction &I : make_early_inc_range(instructions(F)))
    if (const auto *Call = dyn_cast<CallInst>(&I); Call && Call->hasFnAttr(Pin))
      I.eraseFromParent();
}
