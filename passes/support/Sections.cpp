#include "support/Sections.h"

#include "support/Compat.h"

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
