#include "Passes.h"

#include "calls/HeaderWrappers.h"
#include "fallible/FallibleCallees.h"
#include "fallible/InterceptEmitter.h"
#include "fallible/NamedFunctions.h"
#include "fallible/Words.h"
#include "support/FunctionFilter.h"

#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace overthrow;

static void interceptCalls(Function &F, FallibleCallees &Callees,
                           InterceptEmitter &Emitter) {
  SmallVector<std::pair<CallBase *, FallibleCall>, 8> Calls;
  size_t Words = 0;
  for (Instruction &I : instructions(F))
    if (auto *Call = dyn_cast<CallBase>(&I))
      if (const std::optional<FallibleCall> Row = Callees.identify(*Call)) {
        Calls.emplace_back(Call, *Row);
        Words = std::max(Words, hookArguments(*Call, Row->SkipMask).size());
      }
  if (Calls.empty())
    return;
  AllocaInst *Array = InterceptEmitter::allocateArray(F, Words);
  for (const auto &[Call, Row] : Calls)
    Emitter.emitBefore(*Call, Row, *Array);
}

/// Such a wrapper may call the function it stands for, which would ask twice.
static bool wrapsNamedFunction(const Function &F, const NamedFunctions &Named) {
  return F.getName().contains(".inline") && !Named.nameOf(F).empty();
}

PreservedAnalyses FalliblePass::run(Module &M, ModuleAnalysisManager &) {
  const NamedFunctions Named(M, Names, "-ot-intercept");
  FallibleCallees Callees(Named);
  InterceptEmitter Emitter(M);
  bool Changed = Named.emitList();
  for (Function &F : M) {
    if (isHeaderWrapper(F) || !claimFunction(F, "fallible"))
      continue;
    if (!wrapsNamedFunction(F, Named))
      interceptCalls(F, Callees, Emitter);
    Changed = true;
  }
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
