#include "support/Strings.h"

#include "support/Compat.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;

Constant *overthrow::emitString(Module &M, StringRef Text, StringRef Name,
                                StringRef Section) {
  Constant *Bytes = ConstantDataArray::getString(M.getContext(), Text);
  auto *Global = new GlobalVariable(M, Bytes->getType(), /*isConstant=*/true,
                                    GlobalValue::PrivateLinkage, Bytes, Name);
  Global->setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  Global->setAlignment(Align(1));
  Global->setSection(Section);
  return ConstantExpr::getPointerCast(Global, bytePointerType(M.getContext()));
}
