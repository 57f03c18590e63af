#include "Passes.h"

#include "support/HookType.h"
#include "support/Warning.h"

#include "llvm/IR/IRBuilder.h"

using namespace llvm;
using namespace overthrow;

static constexpr const char *EntryName = "LLVMFuzzerTestOneInput";
static constexpr const char *BodyName = "LLVMFuzzerTestOneInput.body";

static bool fitsHook(const Function &Harness, const FunctionType &Hook) {
  return Harness.arg_size() == 2 && !Harness.isVarArg() &&
         Harness.getReturnType() == Hook.getReturnType() &&
         Harness.getArg(0)->getType()->isPointerTy() &&
         Harness.getArg(1)->getType() == Hook.getParamType(2);
}

/// Returns an empty function that has taken the name and the uses of \p Body.
static Function &takePlaceOf(Function &Body) {
  Function *Entry = Function::Create(Body.getFunctionType(), Body.getLinkage(),
                                     "", Body.getParent());
  Entry->takeName(&Body);
  Entry->setVisibility(Body.getVisibility());
  Entry->setDLLStorageClass(Body.getDLLStorageClass());
  Entry->setDSOLocal(Body.isDSOLocal());
  Entry->setComdat(Body.getComdat());
  Entry->addFnAttr(Attribute::NoSanitizeCoverage);
  requireUnwindTable(*Entry);
  Body.replaceUsesWithIf(
      Entry, [](Use &Each) { return !isa<BlockAddress>(Each.getUser()); });
  Body.setName(BodyName);
  Body.setDLLStorageClass(GlobalValue::DefaultStorageClass);
  Body.setLinkage(GlobalValue::InternalLinkage);
  return *Entry;
}

PreservedAnalyses FuzzPass::run(Module &M, ModuleAnalysisManager &) {
  Function *Body = M.getFunction(EntryName);
  if (!Body || Body->isDeclarationForLinker() || M.getFunction(BodyName))
    return PreservedAnalyses::all();
  LLVMContext &Context = M.getContext();
  FunctionType *Hook = OT_HOOK_TYPE(__ot_fuzz)(Context);
  if (!fitsHook(*Body, *Hook)) {
    Context.diagnose(Warning("--ot-fuzz has no effect, as the harness is not "
                             "int LLVMFuzzerTestOneInput(const uint8_t *, "
                             "size_t)"));
    return PreservedAnalyses::all();
  }
  Function &Entry = takePlaceOf(*Body);
  IRBuilder<> Builder(BasicBlock::Create(Context, "", &Entry));
  PointerType *Pointer = bytePointerType(Context);
  Builder.CreateRet(
      Builder.CreateCall(M.getOrInsertFunction("__ot_fuzz", Hook),
                         {Builder.CreatePointerCast(Body, Pointer),
                          Builder.CreatePointerCast(Entry.getArg(0), Pointer),
                          Entry.getArg(1), ConstantPointerNull::get(Pointer)}));
  return PreservedAnalyses::none();
}
