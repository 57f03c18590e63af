#include "flows/ResultFlow.h"

#include "flows/Checks.h"
#include "flows/FailurePaths.h"
#include "flows/Parameters.h"
#include "flows/Reloads.h"
#include "flows/Worklist.h"
#include "overthrow/flows.h"
#include "support/FunctionFilter.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace overthrow;

static constexpr unsigned MaxValues = 256;
static constexpr unsigned MaxBlocks = 512;

namespace {
/// How a value derives from the result.
enum Form : uint8_t {
  Copy,
  /// By pointer arithmetic, after which a null pointer no longer shows.
  Offset,
  /// By comparing or accumulating, which keeps only whether the call failed.
  Status
};

class ResultWalk {
public:
  ResultWalk(const CallBase &Call, const ReloadFinder &Memory)
      : Call(Call), Memory(Memory) {}

  uint16_t run() {
    follow(Call, Copy);
    for (unsigned I = 0; I != Queue.size() && I != MaxValues; ++I) {
      const Derived Next = Queue[I];
      for (const Use &U : Next.getPointer()->uses())
        visit(U, Next.getInt());
    }
    const Function &Caller = *Call.getFunction();
    if ((Flags & __ot::Checked) &&
        (!Caller.getReturnType()->isVoidTy() || Caller.hasStructRetAttr() ||
         any_of(Branches,
                [](const Instruction *I) { return leadsToNoReturn(*I); })))
      Flags |= __ot::Reported;
    else if (any_of(Branches,
                    [](const Instruction *I) { return returnsAtOnce(*I); }))
      Flags |= __ot::Swallowed;
    return Flags ? Flags : uint16_t{__ot::Dropped};
  }

private:
  using Derived = PointerIntPair<const Value *, 2, Form>;

  void follow(const Value &V, Form How) { Queue.insert({&V, How}); }

  void leaveFunction(Form How) {
    Flags |= How == Status ? __ot::Checked : __ot::Returned;
  }

  void visitStore(const StoreInst &Store, Form How) {
    if (isOutParameter(*Store.getPointerOperand()))
      leaveFunction(How);
    for (const LoadInst *Load : Memory.find(Store, BlockBudget))
      follow(*Load, How);
  }

  void visitTest(const Instruction &Test) {
    const auto *Comparison = dyn_cast<ICmpInst>(&Test);
    if (Comparison && !canDetectFailure(*Comparison))
      return;
    Flags |= __ot::Checked;
    if (Test.isTerminator())
      Branches.push_back(&Test);
    else
      follow(Test, Status);
  }

  void visit(const Use &U, Form How);

  const CallBase &Call;
  const ReloadFinder &Memory;
  Worklist<Derived> Queue;
  SmallVector<const Instruction *, 4> Branches;
  unsigned BlockBudget = MaxBlocks;
  uint16_t Flags = 0;
};
} // namespace

static bool returnsFirstArgument(const Instruction &I) {
  const auto *Hint = dyn_cast<IntrinsicInst>(&I);
  static constexpr Intrinsic::ID Hints[] = {
      Intrinsic::expect, Intrinsic::expect_with_probability, Intrinsic::ptrmask,
      Intrinsic::launder_invariant_group, Intrinsic::strip_invariant_group};
  return Hint && is_contained(Hints, Hint->getIntrinsicID());
}

/// Casts to a base class and `new[]` add an offset, but keep null as null.
static bool restoresNull(const Instruction &I) {
  return isa<PHINode>(I) && any_of(I.operand_values(), [](const Value *V) {
           return isa<ConstantPointerNull>(V);
         });
}

void ResultWalk::visit(const Use &U, Form How) {
  const auto &I = *cast<Instruction>(U.getUser());
  const bool IsFirst = U.getOperandNo() == 0;
  if (isSanitizerCode(I))
    return;
  if (isa<ReturnInst>(I)) {
    leaveFunction(How);
  } else if (isa<StoreInst>(I) && IsFirst) {
    visitStore(cast<StoreInst>(I), How);
  } else if (isa<ICmpInst, BranchInst, SwitchInst>(I) ||
             (isa<SelectInst>(I) && IsFirst)) {
    if (How != Offset)
      visitTest(I);
  } else if (isa<GetElementPtrInst>(I) && IsFirst) {
    follow(I, How == Status ? Status : Offset);
  } else if (isa<BinaryOperator>(I)) {
    follow(I, How != Status && Call.getType()->isPointerTy() ? Offset : Status);
  } else if (isa<CastInst, PHINode, SelectInst, FreezeInst>(I) ||
             (returnsFirstArgument(I) && IsFirst)) {
    follow(I, How == Offset && restoresNull(I) ? Copy : How);
  }
}

uint16_t overthrow::followResult(const CallBase &Call,
                                 const ReloadFinder &Memory) {
  return Call.getType()->isIntOrPtrTy() ? ResultWalk(Call, Memory).run() : 0;
}
