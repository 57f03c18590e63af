#include "Passes.h"

#include "calls/TypeTests.h"
#include "calls/VirtualCalls.h"
#include "support/Frames.h"
#include "support/FunctionFilter.h"
#include "support/Globals.h"
#include "support/HookType.h"
#include "support/Sites.h"
#include "support/Warning.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace overthrow;

/// Clang decodes a member pointer after \p Read, which the hook must precede.
static Value *computeEarly(IRBuilder<> &Builder, Value *V,
                           const LoadInst &Read) {
  auto *Late = dyn_cast<Instruction>(V);
  if (!Late || Late->getParent() != Read.getParent() ||
      Late->comesBefore(&Read))
    return V;
  Instruction *Copy = Late->clone();
  for (Use &Operand : Copy->operands())
    Operand.set(computeEarly(Builder, Operand.get(), Read));
  return Builder.Insert(Copy);
}

namespace {

class Instrumenter {
public:
  Instrumenter(Module &M, __ot::FeatureSet Features)
      : M(M), Features(Features), ModuleSites(M) {}

  void instrument(CallBase &Call, const VirtualCall &Found) {
    keepFrameVisible(*Call.getFunction());
    Value *Slot = Found.Slot->getOperand(1);
    if (Found.IsThroughMemberPointer) {
      IRBuilder<> Builder(Found.Table);
      Slot = computeEarly(Builder, Slot, *Found.Table);
      Slot = Builder.CreateUDiv(
          Slot, ConstantInt::get(Slot->getType(), sizeof(void *)));
    }
    emitHook(Call, *Found.Table, Slot, staticTypeOf(*Found.Table));

    // The way to a virtual base reads the object too, and sooner.
    if (!Features.has(__ot::Feature::VTableDiag))
      return;
    for (LoadInst *Table : readsOfVirtualBases(Call))
      emitHook(Call, *Table, ConstantInt::getAllOnesValue(Slot->getType()), "");
  }

private:
  void emitHook(CallBase &Call, LoadInst &Table, Value *Slot, StringRef Type) {
    Constant *&Name = TypeNames[Type];
    if (!Name)
      Name = emitString(M, Type, "ot.class");
    IRBuilder<> Builder(&Table);
    Builder.SetCurrentDebugLocation(Call.getDebugLoc());
    Builder.CreateCall(
        OT_DECLARE_HOOK(M, __ot_vcall),
        {Builder.CreatePointerCast(Table.getPointerOperand(),
                                   bytePointerType(M.getContext())),
         Builder.CreateSExtOrTrunc(Slot, lowerType<size_t>(M.getContext())),
         Name, Builder.getInt32(Features.Bits), ModuleSites.unlisted(Call)});
  }

  Module &M;
  __ot::FeatureSet Features;
  Sites ModuleSites;
  StringMap<Constant *> TypeNames;
};

} // namespace

PreservedAnalyses VTablePass::run(Module &M, ModuleAnalysisManager &) const {
  SmallVector<std::pair<CallBase *, VirtualCall>, 16> Calls;
  for (Function &F : M) {
    if (!isUsersFunction(F) || !claimFunction(F, "vtable"))
      continue;
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        if (const std::optional<VirtualCall> Found = matchVirtualCall(*Call))
          Calls.emplace_back(Call, *Found);
  }

  if (M.getFunction("llvm.type.checked.load") ||
      M.getFunction("llvm.type.checked.load.relative"))
    M.getContext().diagnose(
        Warning("virtual calls go unchecked under "
                "-fvirtual-function-elimination and -fsanitize=cfi-vcall"));
  Instrumenter Hooks(M, Features);
  for (const auto &[Call, Found] : Calls)
    Hooks.instrument(*Call, Found);
  return dropAssumedTypeTests(M) || !Calls.empty() ? PreservedAnalyses::none()
                                                   : PreservedAnalyses::all();
}
