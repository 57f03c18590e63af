#include "Passes.h"

#include "flows/Worklist.h"
#include "support/FunctionFilter.h"
#include "support/Guard.h"
#include "support/HookType.h"
#include "support/Sites.h"

#include "llvm/ADT/DenseSet.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

#include <optional>

using namespace llvm;
using namespace overthrow;

namespace {

/// A structure's type, and the number of one of its members.
using Member = std::pair<Type *, const Value *>;

struct CountStep {
  Instruction *At;
  /// The count before or after the step, as far as the code uses it.
  const Value *Result;
  GetElementPtrInst *Address;
  int Change;

  Member member() const {
    return {Address->getSourceElementType(), Address->getOperand(2)};
  }
  Value *object() const { return Address->stripInBoundsConstantOffsets(); }
};

} // namespace

static GetElementPtrInst *asMember(Value *Address) {
  while (auto *Cast = dyn_cast<BitCastInst>(Address))
    Address = Cast->getOperand(0);
  auto *Step = dyn_cast<GetElementPtrInst>(Address);
  return Step && Step->getSourceElementType()->isStructTy() &&
                 Step->getNumIndices() == 2
             ? Step
             : nullptr;
}

static bool loadsMember(const Value *V, const GetElementPtrInst &Address) {
  const auto *Load = dyn_cast<LoadInst>(V);
  const GetElementPtrInst *From =
      Load ? asMember(Load->getOperand(0)) : nullptr;
  return From && From->getOperand(2) == Address.getOperand(2) &&
         From->getSourceElementType() == Address.getSourceElementType();
}

/// 1 or -1 for such a constant, and 0 for anything else.
static int unitOf(const Value *V) {
  // Clang passes the operand of an atomic builtin through a variable.
  if (const auto *Load = dyn_cast<LoadInst>(V))
    if (const auto *Store = dyn_cast_or_null<StoreInst>(Load->getPrevNode());
        Store && Store->getPointerOperand() == Load->getPointerOperand())
      V = Store->getValueOperand();
  const auto *Number = dyn_cast<ConstantInt>(V);
  return !Number ? 0 : Number->isOne() ? 1 : -int{Number->isMinusOne()};
}

static int changeByAtomicMethod(StringRef Symbol) {
  if (!Symbol.contains("__atomic_base"))
    return 0;
  return int{Symbol.contains("EppE") || Symbol.contains("9fetch_add")} -
         int{Symbol.contains("EmmE") || Symbol.contains("9fetch_sub")};
}

static std::optional<CountStep> matchStep(Instruction &I) {
  CountStep Step{&I, &I, nullptr, 0};
  if (auto *Store = dyn_cast<StoreInst>(&I)) {
    const auto *Sum = dyn_cast<BinaryOperator>(Store->getValueOperand());
    Step.Address = asMember(Store->getPointerOperand());
    if (!Sum || !Step.Address ||
        !loadsMember(Sum->getOperand(0), *Step.Address))
      return std::nullopt;
    Step.Result = Sum;
    Step.Change = unitOf(Sum->getOperand(1)) *
                  (int{Sum->getOpcode() == Instruction::Add} -
                   int{Sum->getOpcode() == Instruction::Sub});
  } else if (auto *Atomic = dyn_cast<AtomicRMWInst>(&I)) {
    Step.Address = asMember(Atomic->getPointerOperand());
    Step.Change = unitOf(Atomic->getValOperand()) *
                  (int{Atomic->getOperation() == AtomicRMWInst::Add} -
                   int{Atomic->getOperation() == AtomicRMWInst::Sub});
  } else if (auto *Call = dyn_cast<CallBase>(&I); Call && !Call->arg_empty()) {
    Step.Address = asMember(Call->getArgOperand(0));
    Step.Change = changeByAtomicMethod(Call->getCalledOperand()->getName());
  }
  if (!Step.Change || !Step.Address ||
      isa<AllocaInst, Constant>(Step.object()) ||
      Step.Address->getAddressSpace() != 0)
    return std::nullopt;
  return Step;
}

static bool nameContains(const Value &Named, ArrayRef<const char *> Words) {
  return any_of(Words, [&](const char *Word) {
    return Named.getName().contains_insensitive(Word);
  });
}

/// Whether the function compares the count with 0 or 1.
static bool isTested(const CountStep &Step) {
  Worklist<const Value *> Queue;
  Queue.insert(Step.Result);
  for (const Instruction &I : instructions(*Step.At->getFunction()))
    if (loadsMember(&I, *Step.Address))
      Queue.insert(&I);
  for (unsigned I = 0; I != Queue.size(); ++I)
    for (const User *Next : Queue[I]->users()) {
      if (isa<ICmpInst>(Next) &&
          any_of(Next->operand_values(), [](const Value *V) {
            const auto *Number = dyn_cast<ConstantInt>(V);
            return Number && Number->getLimitedValue() <= 1;
          }))
        return true;
      if (isa<CastInst, BinaryOperator, LoadInst>(Next))
        Queue.insert(Next);
      else if (isa<StoreInst>(Next) && isa<AllocaInst>(Next->getOperand(1)))
        Queue.insert(Next->getOperand(1));
    }
  return false;
}

/// As in `if (--object->references == 0) free(object);`.
static bool isRelease(const CountStep &Step) {
  const auto MayFree = [](const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    return Call && (Call->isIndirectCall() ||
                    nameContains(*Call->getCalledOperand(),
                                 {"free", "delete", "destr", "dealloc",
                                  "dispose", "release", "final", "close",
                                  "_Zdl", "??3@", "??_G"}));
  };
  return Step.Change < 0 &&
         any_of(instructions(*Step.At->getFunction()), MayFree) &&
         isTested(Step);
}

/// The release may be in another file. Then a function that takes a reference
/// is known by its name, or by handing the object on.
static bool mayTakeReference(const CountStep &Step) {
  if (Step.Change < 0)
    return false;
  if (nameContains(*Step.At->getFunction(), {"ref", "retain"}))
    return true;
  const auto *Load = dyn_cast<LoadInst>(Step.object());
  const auto HandsOn = [](const Use &U) {
    const User *Taker = U.getUser();
    return isa<ReturnInst>(Taker) ||
           (isa<StoreInst>(Taker) && U.getOperandNo() == 0 &&
            !isa<AllocaInst>(Taker->getOperand(1)));
  };
  return Load && isa<AllocaInst>(Load->getPointerOperand()) &&
         any_of(Load->getPointerOperand()->users(), [&](const User *Other) {
           return isa<LoadInst>(Other) && any_of(Other->uses(), HandsOn);
         });
}

PreservedAnalyses ReferencePass::run(Module &M, ModuleAnalysisManager &) {
  SmallVector<CountStep, 16> Steps;
  for (Function &F : M)
    if (claimFunction(F, "references") && isUsersFunction(F))
      for (Instruction &I : instructions(F))
        if (const std::optional<CountStep> Step = matchStep(I))
          Steps.push_back(*Step);
  DenseSet<Member> Counts;
  for (const CountStep &Each : Steps)
    if (!Counts.contains(Each.member()) && isRelease(Each))
      Counts.insert(Each.member());
  erase_if(Steps, [&](const CountStep &Each) {
    return !Counts.contains(Each.member()) && !mayTakeReference(Each);
  });

  Sites ModuleSites(M);
  for (const CountStep &Each : Steps) {
    IRBuilder<> Builder(emitGuard(*Each.At, Each.At->getDebugLoc()));
    Builder.SetCurrentDebugLocation(Each.At->getDebugLoc());
    Builder.CreateCall(
        OT_DECLARE_HOOK(M, __ot_count_reference),
        {Builder.CreatePointerCast(Each.object(),
                                   bytePointerType(M.getContext())),
         ConstantInt::getSigned(Builder.getInt32Ty(), Each.Change),
         ModuleSites.unlisted(*Each.At)});
  }
  return PreservedAnalyses::none();
}
