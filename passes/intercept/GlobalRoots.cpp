#include "intercept/GlobalRoots.h"

#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;

/// The type says little, as integers and arrays of bytes hold pointers too.
static bool mayHoldAddress(const GlobalVariable &Global) {
  const DataLayout &Layout = Global.getParent()->getDataLayout();
  return !Global.isDeclarationForLinker() && !Global.isConstant() &&
         !Global.hasAppendingLinkage() && Global.hasName() &&
         !Global.getAddressSpace() &&
         Layout.getTypeAllocSize(Global.getValueType()).getKnownMinValue() >=
             Layout.getPointerSize();
}

bool overthrow::keepGlobalsInMemory(Module &M) {
  SmallVector<GlobalValue *, 32> Roots;
  // Link-time optimization treats external variables as it does static ones.
  for (GlobalVariable &Global : M.globals())
    if (mayHoldAddress(Global))
      Roots.push_back(&Global);
  if (!Roots.empty())
    appendToCompilerUsed(M, Roots);
  return !Roots.empty();
}
