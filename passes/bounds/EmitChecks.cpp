// The inline test that runtime_abi.h describes, and the calls behind it.
#include "bounds/Checks.h"

#include "support/HookType.h"
#include "support/Sites.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/MDBuilder.h"
#include "llvm/Transforms/Utils/BasicBlockUtils.h"

using namespace llvm;
using namespace overthrow;

namespace {
struct Extent {
  Value *Start, *NotSize;
};
} // namespace

static Value *loadUnsanitized(IRBuilder<> &Builder, Type *Loaded,
                              Value *Address) {
  LoadInst *Load = Builder.CreateLoad(
      Loaded, Builder.CreatePointerCast(Address, pointerTo(Loaded)));
  Load->setMetadata("nosanitize", MDNode::get(Builder.getContext(), {}));
  return Load;
}

static Value *loadGlobal(IRBuilder<> &Builder, Module &M, StringRef Name,
                         Type *Loaded) {
  auto *Global = cast<GlobalVariable>(M.getOrInsertGlobal(Name, Loaded));
  // An executable always has the runtime, so it can do without the GOT.
  if (M.getPICLevel() == PICLevel::NotPIC ||
      M.getPIELevel() != PIELevel::Default)
    Global->setDSOLocal(true);
  return loadUnsanitized(Builder, Loaded, Global);
}

static Extent lookUp(IRBuilder<> &Builder, Module &M, Value *Base) {
  Type *Word = Builder.getInt64Ty(), *Half = Builder.getInt32Ty();
  Value *Offset = Builder.CreateAnd(
      Builder.CreateLShr(Builder.CreatePtrToInt(Base, Word), 1),
      loadGlobal(Builder, M, "__ot_bounds_mask", Word));
  Value *Entry = Builder.CreateGEP(Builder.getInt8Ty(),
                                   loadGlobal(Builder, M, "__ot_bounds_table",
                                              bytePointerType(M.getContext())),
                                   Offset);
  const auto Member = [&](size_t At) {
    return loadUnsanitized(
        Builder, Half,
        Builder.CreateConstGEP1_64(Builder.getInt8Ty(), Entry, At));
  };
  Value *Start = Member(offsetof(ot_extent, Start));
  return {Start, Member(offsetof(ot_extent, NotSize))};
}

static Value *emitMayOverflow(IRBuilder<> &Builder, const Check &Group,
                              Extent Known) {
  Type *Word = Builder.getInt64Ty();
  const auto Distance = [&](int64_t Offset) {
    return Builder.CreateSub(
        Builder.CreateAdd(
            Builder.CreatePtrToInt(Group.Root, Builder.getInt32Ty()),
            Builder.getInt32(static_cast<uint32_t>(Offset))),
        Known.Start);
  };
  // Members lie after the base, so only their end can be out of bounds.
  if (Group.Root == Group.Base && 0 <= Group.Begin && Group.Begin < Group.End)
    return Builder.CreateExtractValue(
        Builder.CreateBinaryIntrinsic(Intrinsic::uadd_with_overflow,
                                      Distance(Group.End), Known.NotSize),
        1);
  Value *Sum =
      Builder.CreateAdd(Builder.CreateZExt(Distance(Group.Begin), Word),
                        Builder.CreateZExt(Known.NotSize, Word));
  if (Group.Begin != Group.End) {
    Sum = Builder.CreateAdd(Sum, Builder.getInt64(Group.End - Group.Begin));
  } else {
    // A negative size would wrap the sum around.
    Value *Size = Builder.CreateZExtOrTrunc(Group.Members[0].first.Size, Word);
    Sum = Builder.CreateOr(Builder.CreateAdd(Sum, Size), Size);
  }
  return Builder.CreateIsNotNull(Builder.CreateLShr(Sum, 32));
}

/// Hash functions read a string's last word whole, and mask the rest off.
static ot_use useOf(const Access &Op) {
  if (Op.IsWrite)
    return OT_WRITE;
  const auto IsMask = [](const User *Next) {
    return Operator::getOpcode(Next) == Instruction::And;
  };
  return isa<LoadInst>(Op.At) && !Op.At->use_empty() &&
                 all_of(Op.At->users(), IsMask)
             ? OT_MASKED_READ
             : OT_READ;
}

void overthrow::emitChecks(ArrayRef<Check> Checks, Sites &ModuleSites) {
  constexpr uint32_t OddsAgainstOverflow = 100000;
  std::vector<Extent> Extents;
  for (const Check &Group : Checks) {
    Instruction *First = Group.Members[0].first.At;
    Module &M = *First->getModule();
    PointerType *Pointer = bytePointerType(M.getContext());
    IRBuilder<> Builder(First);
    Extents.push_back(Group.Lookup < Extents.size()
                          ? Extents[Group.Lookup]
                          : lookUp(Builder, M, Group.Base));
    Builder.SetInsertPoint(SplitBlockAndInsertIfThen(
        emitMayOverflow(Builder, Group, Extents.back()), First,
        /*Unreachable=*/false,
        MDBuilder(M.getContext()).createBranchWeights(1, OddsAgainstOverflow)));
    for (const auto &[Op, Offset] : Group.Members) {
      Builder.SetCurrentDebugLocation(Op.At->getDebugLoc());
      Value *Address = Builder.CreateGEP(
          Builder.getInt8Ty(), Builder.CreatePointerCast(Group.Root, Pointer),
          Builder.getInt64(Offset));
      Builder
          .CreateCall(OT_DECLARE_HOOK(M, __ot_check_bounds),
                      {Builder.CreatePointerCast(Group.Base, Pointer), Address,
                       Builder.CreateZExtOrTrunc(Op.Size, Builder.getInt64Ty()),
                       Builder.getInt32(useOf(Op)),
                       ModuleSites.unlisted(*Op.At)})
          ->addFnAttr(Attribute::Cold);
    }
  }
}
