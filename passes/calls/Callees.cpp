#include "calls/Callees.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/Module.h"

#include <algorithm>

using namespace llvm;
using namespace overthrow;

StringRef overthrow::sourceName(const GlobalValue &Global) {
  StringRef Name = Global.getName();
  if (Name.consume_front("\1") &&
      Global.getParent()->getDataLayout().getGlobalPrefix() == '_')
    Name.consume_front("_");
  return Name;
}

static bool isPlainPointer(const Type *T) {
  return T->isPointerTy() && T->getPointerAddressSpace() == 0;
}

static bool isSameType(const Type *A, const Type *B) {
  return A == B || (isPlainPointer(A) && isPlainPointer(B));
}

static bool isSameSignature(const FunctionType &A, const FunctionType &B) {
  return A.isVarArg() == B.isVarArg() &&
         isSameType(A.getReturnType(), B.getReturnType()) &&
         std::equal(A.param_begin(), A.param_end(), B.param_begin(),
                    B.param_end(), isSameType);
}

static bool lacksPrototype(const FunctionType &Declared) {
  return Declared.isVarArg() && Declared.getNumParams() == 0;
}

static bool isNarrowerInteger(const Type *Narrow, const Type *Wide) {
  return Narrow->isIntegerTy() && Wide->isIntegerTy() &&
         Narrow->getIntegerBitWidth() < Wide->getIntegerBitWidth();
}

/// Without a prototype, C passes a size as an int and a null pointer as 0.
static bool canPass(const Value &Argument, const Type *Parameter) {
  const auto *Number = dyn_cast<ConstantInt>(&Argument);
  return isSameType(Argument.getType(), Parameter) ||
         isNarrowerInteger(Argument.getType(), Parameter) ||
         (Number && Number->isZero() && Parameter->isPointerTy());
}

static bool fitsSignature(const CallBase &Call, const FunctionType &Wanted) {
  const unsigned Count = Wanted.getNumParams();
  if (Wanted.isVarArg() ? Call.arg_size() < Count : Call.arg_size() != Count)
    return false;
  for (unsigned I = 0; I != Count; ++I)
    if (!canPass(*Call.getArgOperand(I), Wanted.getParamType(I)))
      return false;
  return Call.use_empty() ||
         isSameType(Call.getType(), Wanted.getReturnType()) ||
         isNarrowerInteger(Call.getType(), Wanted.getReturnType());
}

bool overthrow::fitsParameter(const Use &Argument, char Letter) {
  if (Letter != 'p')
    return Argument->getType()->isIntegerTy();
  // Without a prototype, C passes a null pointer as 0.
  const auto *Number = dyn_cast<ConstantInt>(Argument);
  return Argument->getType()->isPointerTy() || (Number && Number->isZero());
}

bool overthrow::isOrdinaryCall(const CallBase &Call) {
  return Call.getCallingConv() == CallingConv::C && !Call.isMustTailCall() &&
         !Call.getAttributes().hasAttrSomewhere(Attribute::StructRet) &&
         !Call.getAttributes().hasAttrSomewhere(Attribute::ByVal);
}

const InterceptedCall *overthrow::identifyFunction(const GlobalValue &Global) {
  const InterceptedCall *Row =
      findInterceptedCall(*Global.getParent(), sourceName(Global));
  const auto *Declared = dyn_cast<FunctionType>(Global.getValueType());
  if (!Row || !Declared || Global.hasLocalLinkage())
    return nullptr;
  // Only the operators' hooks promise to forward to the program's definition.
  if (!Global.isDeclarationForLinker() && !Row->isOperator())
    return nullptr;
  const bool Matches =
      lacksPrototype(*Declared) ||
      isSameSignature(*Declared, *Row->originalType(Global.getContext()));
  return Matches ? Row : nullptr;
}

static const InterceptedCall *identifyThroughAliases(const Value &Callee) {
  const auto *Global = dyn_cast<GlobalValue>(Callee.stripPointerCasts());
  if (!Global)
    return nullptr;
  if (const InterceptedCall *Row = identifyFunction(*Global))
    return Row;
  const auto *Alias = dyn_cast<GlobalAlias>(Global);
  if (!Alias || Alias->isInterposable())
    return nullptr;
  return identifyThroughAliases(*Alias->getAliasee());
}

const InterceptedCall *overthrow::identifyDirectCall(const CallBase &Call) {
  const InterceptedCall *Row = identifyThroughAliases(*Call.getCalledOperand());
  const bool Fits = Row && isOrdinaryCall(Call) &&
                    fitsSignature(Call, *Row->originalType(Call.getContext()));
  return Fits ? Row : nullptr;
}

bool overthrow::hasTypeOf(const CallBase &Call, const InterceptedCall &Row) {
  const FunctionType *Wanted = Row.originalType(Call.getContext());
  // A call through `void *(*)()` is variadic in type alone.
  const auto HasType = [](const Use &Argument, const Type *Parameter) {
    return isSameType(Argument->getType(), Parameter);
  };
  return isOrdinaryCall(Call) &&
         isSameType(Call.getType(), Wanted->getReturnType()) &&
         std::equal(Call.arg_begin(), Call.arg_end(), Wanted->param_begin(),
                    Wanted->param_end(), HasType);
}
