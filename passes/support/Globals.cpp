#include "support/Globals.h"

#include "support/Compat.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

// llvm.used outlives both LTO and --gc-sections, and sanitizers put no padding
// in a section whose name is an identifier.
GlobalVariable *overthrow::emitRetained(Module &M, Constant *Data,
                                        StringRef Name, StringRef Section) {
  auto *Global = new GlobalVariable(M, Data->getType(), /*isConstant=*/true,
                                    GlobalValue::PrivateLinkage, Data, Name);
  const bool IsMachO = Triple(M.getTargetTriple()).isOSBinFormatMachO();
  Global->setSection(((IsMachO ? "__TEXT," : "") + Section).str());
  appendToUsed(M, Global);
  return Global;
}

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
