#include "config/RuntimeReferences.h"

#include "calls/Callees.h"
#include "overthrow/runtime_abi.h"
#include "support/Compat.h"
#include "support/FunctionFilter.h"

#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/ModuleUtils.h"

using namespace llvm;
using namespace overthrow;

static bool comesFromCxxLibrary(const GlobalValue &Global) {
  // A module that defines all it takes from std may be linked as C.
  if (!Global.isDeclarationForLinker())
    return false;
  if (const InterceptedCall *Row = identifyFunction(Global))
    return Row->isOperator();
  const StringRef Name = Global.getName();
  return Name == "__cxa_throw" || startsWith(Name, "__gxx_personality_") ||
         Name == "_CxxThrowException" ||
         startsWith(Name, "__CxxFrameHandler") || isCxxLibrarySymbol(Name);
}

/// A pointer in llvm.used outlives both LTO and --gc-sections, and needs no
/// code to run.
static bool addReference(Module &M, StringRef Symbol) {
  const std::string Name = ("ot.keep." + Symbol).str();
  if (M.getNamedGlobal(Name))
    return false;
  Constant *Address =
      M.getOrInsertGlobal(Symbol, Type::getInt8Ty(M.getContext()));
  appendToUsed(M,
               new GlobalVariable(M, Address->getType(), /*isConstant=*/true,
                                  GlobalValue::PrivateLinkage, Address, Name));
  return true;
}

bool overthrow::addRuntimeReferences(Module &M) {
  bool Changed = addReference(M, OT_SYMBOL_NAME(OT_ABI_SYMBOL));
  if (any_of(M.global_values(), comesFromCxxLibrary))
    Changed |= addReference(M, OT_SYMBOL_NAME(OT_CXX_SYMBOL));
  return Changed;
}
