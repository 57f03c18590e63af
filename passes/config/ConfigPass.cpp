#include "Passes.h"

#include "config/RuntimeReferences.h"
#include "support/Compat.h"
#include "support/Warning.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace overthrow;

/// Only what is on gets a global, so all definitions of one are the same, and
/// a program has every feature that any of its objects has.
static void record(Module &M, StringRef Name) {
  if (M.getNamedGlobal(Name))
    return;
  Type *Byte = Type::getInt8Ty(M.getContext());
  auto *Global = new GlobalVariable(M, Byte, /*isConstant=*/true,
                                    GlobalValue::WeakODRLinkage,
                                    ConstantInt::get(Byte, 1), Name);
  Global->setVisibility(GlobalValue::HiddenVisibility);
  if (Triple(M.getTargetTriple()).supportsCOMDAT())
    Global->setComdat(M.getOrInsertComdat(Name));
}

PreservedAnalyses ConfigPass::run(Module &M, ModuleAnalysisManager &) const {
  for (const std::string &Text : Chosen.warnings())
    M.getContext().diagnose(Warning(Text));
  __ot::FeatureSet On = Chosen.features();
  for (const __ot::FeatureRow &Row : __ot::FeatureRows)
    if (On.has(Row.Id))
      record(M, Row.Global);
  On.set(__ot::Feature::Optnone, false);
  if (On.Bits)
    addRuntimeReferences(M);
  return PreservedAnalyses::none();
}
