#include "fallible/Words.h"

#include "support/HookType.h"

using namespace llvm;
using namespace overthrow;

SmallVector<Use *, MaxWords> overthrow::hookArguments(CallBase &Call,
                                                      unsigned SkipMask) {
  SmallVector<Use *, MaxWords> Kept;
  for (Use &Argument : Call.args()) {
    if (!(SkipMask & 1) && Kept.size() < MaxWords)
      Kept.push_back(&Argument);
    SkipMask >>= 1;
  }
  return Kept;
}

static char letterOf(const Type &T) {
  if (T.isPointerTy())
    return 'p';
  if (T.isFloatTy() || T.isDoubleTy())
    return 'd';
  return T.isIntegerTy() && T.getIntegerBitWidth() <= 64 ? 'i' : '?';
}

static const Type *pointeeType(const Value *Address) {
  if (const auto *Cast = dyn_cast<BitCastInst>(Address))
    Address = Cast->getOperand(0);
  if (const auto *Local = dyn_cast<AllocaInst>(Address))
    return Local->getAllocatedType();
  const auto *Member = dyn_cast<GetElementPtrInst>(Address);
  return Member ? Member->getResultElementType() : nullptr;
}

/// A small structure comes back as a number, which clang at once stores over
/// the whole structure. A union's members are assigned in the same way.
static bool returnsStructure(const CallBase &Call) {
  if (Call.getAttributes().hasAttrSomewhere(Attribute::StructRet))
    return true;
  const Type *Result = Call.getType();
  if (Result->isIntegerTy() && !isPowerOf2_32(Result->getIntegerBitWidth()))
    return true;
  const auto *Store =
      Call.hasOneUse() ? dyn_cast<StoreInst>(Call.user_back()) : nullptr;
  const auto *Whole = dyn_cast_or_null<StructType>(
      Store ? pointeeType(Store->getPointerOperand()) : nullptr);
  return Whole && Whole->hasName() && !startsWith(Whole->getName(), "union.");
}

char overthrow::resultLetter(const CallBase &Call) {
  if (returnsStructure(Call))
    return '?';
  if (Call.getType()->isVoidTy())
    return 'v';
  return Call.getType()->isIntegerTy(1) ? 'b' : letterOf(*Call.getType());
}

static bool isPassed(const Use &Argument, Attribute::AttrKind How) {
  return cast<CallBase>(Argument.getUser())
      ->paramHasAttr(Argument.getOperandNo(), How);
}

char overthrow::argumentLetter(const Use &Argument) {
  return isPassed(Argument, Attribute::ByVal) ? '?'
                                              : letterOf(*Argument->getType());
}

Value *overthrow::toWord(IRBuilder<> &Builder, const Use &Argument) {
  Type *Word = lowerType<intptr_t>(Builder.getContext());
  switch (argumentLetter(Argument)) {
  case 'i':
    return Builder.CreateIntCast(Argument, Word,
                                 !isPassed(Argument, Attribute::ZExt) &&
                                     !Argument->getType()->isIntegerTy(1));
  case 'p':
    return Builder.CreatePtrToInt(Argument, Word);
  case 'd':
    return Builder.CreateBitCast(
        Builder.CreateFPCast(Argument, Builder.getDoubleTy()), Word);
  default:
    return Constant::getNullValue(Word);
  }
}

Value *overthrow::fromWord(IRBuilder<> &Builder, Value *Word, Type *To) {
  if (To->isPointerTy())
    return Builder.CreateIntToPtr(Word, To);
  if (To->isFloatingPointTy())
    return Builder.CreateSIToFP(Word, To);
  return To->isIntegerTy(1) ? Builder.CreateIsNotNull(Word)
                            : Builder.CreateSExtOrTrunc(Word, To);
}
