#include "support/FunctionFilter.h"

#include "llvm/IR/Function.h"
#include "llvm/IR/Instruction.h"

using namespace llvm;

bool overthrow::claimFunction(Function &F, StringRef Pass) {
  const std::string Mark = ("overthrow-" + Pass).str();
  if (F.isDeclaration() || F.hasFnAttribute(Attribute::Naked) ||
      F.hasFnAttribute(Mark))
    return false;
  F.addFnAttr(Mark);
  return true;
}

bool overthrow::isSanitizerCode(const Instruction &I) {
  return I.hasMetadataOtherThanDebugLoc() && I.getMetadata("nosanitize");
}
