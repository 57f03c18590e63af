#include "trace/Results.h"

#include "support/HookType.h"

#include "llvm/BinaryFormat/Dwarf.h"
#include "llvm/IR/DebugInfoMetadata.h"

using namespace llvm;
using namespace overthrow;

/// Less typedefs, qualifiers and enumerations. Null without full debug info.
static const DIType *declaredResult(const Function &F) {
  const DISubprogram *Source = F.getSubprogram();
  if (!Source || !Source->getType() ||
      !Source->getType()->getTypeArray().size())
    return nullptr;
  const DIType *Declared = Source->getType()->getTypeArray()[0];
  while (Declared) {
    switch (Declared->getTag()) {
    case dwarf::DW_TAG_typedef:
    case dwarf::DW_TAG_const_type:
    case dwarf::DW_TAG_volatile_type:
    case dwarf::DW_TAG_atomic_type:
      Declared = cast<DIDerivedType>(Declared)->getBaseType();
      break;
    case dwarf::DW_TAG_enumeration_type:
      Declared = cast<DICompositeType>(Declared)->getBaseType();
      break;
    default:
      return Declared;
    }
  }
  return nullptr;
}

/// A small structure travels as a number, which clang reads from the whole.
static bool isPackedStructure(const Value &Result) {
  const auto *Load = dyn_cast<LoadInst>(&Result);
  if (!Load)
    return false;
  const Value *From = Load->getPointerOperand();
  if (const auto *Cast = dyn_cast<BitCastInst>(From))
    From = Cast->getOperand(0);
  const auto *Local = dyn_cast<AllocaInst>(From);
  const auto *Whole =
      Local ? dyn_cast<StructType>(Local->getAllocatedType()) : nullptr;
  // A union's members are read in the same way.
  return Whole && !(Whole->hasName() && startsWith(Whole->getName(), "union."));
}

static bool isUnsigned(const Function &F, const DIType *Declared) {
  if (const auto *Basic = dyn_cast_or_null<DIBasicType>(Declared))
    return Basic->getSignedness() == DIBasicType::Signedness::Unsigned;
  return F.getAttributes().hasRetAttr(Attribute::ZExt);
}

CallInst *overthrow::emitExitHook(IRBuilder<> &Builder, ReturnInst &Return,
                                  Value *Site) {
  const Function &F = *Return.getFunction();
  Module &M = *Return.getModule();
  const DIType *Declared = declaredResult(F);
  Value *Result = Return.getReturnValue();
  auto Other = [&] {
    return Builder.CreateCall(OT_DECLARE_HOOK(M, __ot_trace_exit_other), Site);
  };
  auto With = [&](FunctionCallee Hook, Value *Converted) {
    return Builder.CreateCall(Hook, {Converted, Site});
  };

  if (F.hasStructRetAttr() || isa_and_nonnull<DICompositeType>(Declared))
    return Other();
  if (!Result)
    return Builder.CreateCall(OT_DECLARE_HOOK(M, __ot_trace_exit_void), Site);
  // The hook comes before a call that must be last, so there is no result yet.
  if (Return.getParent()->getTerminatingMustTailCall() ||
      (!Declared && isPackedStructure(*Result)))
    return Other();

  Type *ResultType = Result->getType(), *Wide = Builder.getInt64Ty();
  if (ResultType->isPointerTy() && !ResultType->getPointerAddressSpace())
    return With(
        OT_DECLARE_HOOK(M, __ot_trace_exit_pointer),
        Builder.CreatePointerCast(Result, bytePointerType(M.getContext())));
  if (ResultType->isFloatingPointTy()) {
    Type *Double = Builder.getDoubleTy();
    return With(OT_DECLARE_HOOK(M, __ot_trace_exit_float),
                ResultType->getScalarSizeInBits() > 64
                    ? Builder.CreateFPTrunc(Result, Double)
                : ResultType == Double ? Result
                                       : Builder.CreateFPExt(Result, Double));
  }
  if (!ResultType->isIntegerTy() || ResultType->getIntegerBitWidth() > 64)
    return Other();
  if (ResultType->isIntegerTy(1))
    return With(OT_DECLARE_HOOK(M, __ot_trace_exit_bool),
                Builder.CreateZExt(Result, Builder.getInt32Ty()));
  if (isUnsigned(F, Declared))
    return With(OT_DECLARE_HOOK(M, __ot_trace_exit_unsigned),
                Builder.CreateZExt(Result, Wide));
  return With(OT_DECLARE_HOOK(M, __ot_trace_exit_int),
              Builder.CreateSExt(Result, Wide));
}
