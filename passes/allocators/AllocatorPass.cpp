#include "Passes.h"

#include "allocators/Pools.h"
#include "calls/Callees.h"
#include "calls/HookCalls.h"
#include "fallible/NamedFunctions.h"
#include "flows/Worklist.h"
#include "support/Frames.h"
#include "support/FunctionFilter.h"
#include "support/Globals.h"
#include "support/Guard.h"
#include "support/HookType.h"
#include "support/Names.h"
#include "support/Sites.h"
#include "support/Warning.h"

#include "overthrow/internal/names.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InlineAsm.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;
using namespace overthrow;

/// The optimizer deletes a path on which it sees a null pointer used.
static Value *hiddenNull(Instruction &Next, Type *Pointer) {
  CallInst *Copy = IRBuilder<>(&Next).CreateCall(
      InlineAsm::get(FunctionType::get(Pointer, Pointer, /*isVarArg=*/false),
                     "", "=r,0", /*hasSideEffects=*/false),
      Constant::getNullValue(Pointer));
  Copy->setDoesNotThrow();
  Copy->setDoesNotAccessMemory();
  return Copy;
}

namespace {

class AllocatorHooks {
public:
  explicit AllocatorHooks(Module &M) : M(M), ModuleSites(M) {}

  /// The runtime then fails the allocations in the call, and has the tests in
  /// it find no room. With no tests, it returns null at once.
  void addToBody(Function &F, const PoolSummary &Found) {
    DebugLoc Start;
    if (DISubprogram *Source = F.getSubprogram())
      Start = DILocation::get(M.getContext(), Source->getLine(), 0, Source);
    // The runtime knows by its frame when the call is over.
    F.removeFnAttr(Attribute::AlwaysInline);
    F.addFnAttr(Attribute::NoInline);
    // Or else the optimizer drops an unchecked write that nothing reads back.
    F.removeRetAttr(Attribute::NoAlias);
    for (User *Each : F.users())
      if (auto *Call = dyn_cast<CallBase>(Each);
          Call && Call->getCalledFunction() == &F)
        Call->removeRetAttr(Attribute::NoAlias);
    const SmallVector<Value *, 4> Arguments(make_pointer_range(F.args()));
    Instruction *End = emitGuard(*firstAfterAllocas(F), Start);
    End->setDebugLoc(Start);
    Value *Fails = ask(*End, F, Arguments,
                       Found.Throws && !Found.ReturnsNull && Found.TestsRoom
                           ? OT_THROWS
                           : OT_RETURNS_NULL);
    if (Found.TestsRoom)
      return;
    BasicBlock *Exit = BasicBlock::Create(M.getContext(), "ot.shortage", &F);
    IRBuilder<>(Exit).CreateRet(Constant::getNullValue(F.getReturnType()));
    leaveIf(Fails, *End, *Exit);
  }

  void addToTests(const Pool &Found) {
    for (const auto &[Test, Full] : Found.RoomTests) {
      Value *IsShort = askIfShort(*Test);
      IRBuilder<> Builder(Test);
      Test->setCondition(Builder.CreateSelect(
          IsShort, Builder.getInt1(Full == 0), Test->getCondition()));
    }
    for (LoadInst *Head : Found.FreeLists) {
      Value *IsShort = askIfShort(*Head);
      auto *Seen = cast<Instruction>(
          IRBuilder<>(Head->getNextNode())
              .CreateSelect(IsShort, Constant::getNullValue(Head->getType()),
                            Head));
      Head->replaceUsesWithIf(
          Seen, [&](const Use &Each) { return Each.getUser() != Seen; });
    }
  }

  void addToCall(CallBase &Call) {
    BasicBlock *After = splitAfterCall(Call);
    const SmallVector<Value *, 4> Arguments(Call.args());
    Instruction *End = emitGuard(Call, Call.getDebugLoc());
    BasicBlock *Asking = End->getParent();
    leaveIf(ask(*End, *Call.getCalledFunction(), Arguments, OT_CALL_GIVES_NULL),
            *End, *After);
    PHINode *Result =
        IRBuilder<>(After, After->begin()).CreatePHI(Call.getType(), 2);
    Call.replaceAllUsesWith(Result);
    Result->addIncoming(&Call, Call.getParent());
    Result->addIncoming(hiddenNull(*Asking->getTerminator(), Call.getType()),
                        Asking);
  }

private:
  static Value *sizeOf(IRBuilder<> &Builder, const Function &Allocator,
                       ArrayRef<Value *> Arguments) {
    Type *Word = lowerType<size_t>(Builder.getContext());
    if (!Allocator.hasFnAttribute(Attribute::AllocSize))
      return Constant::getAllOnesValue(Word);
    const auto Places =
        Allocator.getFnAttribute(Attribute::AllocSize).getAllocSizeArgs();
    Value *Size = Builder.CreateZExtOrTrunc(Arguments[Places.first], Word);
    return Places.second
               ? Builder.CreateMul(Size, Builder.CreateZExtOrTrunc(
                                             Arguments[*Places.second], Word))
               : Size;
  }

  Value *ask(Instruction &Next, const Function &Allocator,
             ArrayRef<Value *> Arguments, ot_shortage Way) {
    IRBuilder<> Builder(&Next);
    const std::string Name =
        __ot::shortFunctionName(readableName(sourceName(Allocator)));
    return Builder.CreateIsNotNull(Builder.CreateCall(
        OT_DECLARE_HOOK(M, __ot_own_allocation),
        {emitString(M, Name, "ot.text"), sizeOf(Builder, Allocator, Arguments),
         Builder.getInt32(Way), ModuleSites.listed(Next)}));
  }

  /// Replaces \p End, which is a plain branch.
  static void leaveIf(Value *Fails, Instruction &End, BasicBlock &Exit) {
    IRBuilder<>(&End).CreateCondBr(Fails, &Exit, End.getSuccessor(0));
    End.eraseFromParent();
  }

  Value *askIfShort(Instruction &Next) {
    BasicBlock *Before = Next.getParent();
    IRBuilder<> Builder(emitGuard(Next, Next.getDebugLoc()));
    Value *Answer = Builder.CreateIsNotNull(Builder.CreateCall(
        OT_DECLARE_HOOK(M, __ot_lacks_room),
        ConstantPointerNull::get(bytePointerType(M.getContext()))));
    PHINode *IsShort = IRBuilder<>(&Next).CreatePHI(Answer->getType(), 2);
    IsShort->addIncoming(Builder.getFalse(), Before);
    IsShort->addIncoming(Answer, Builder.GetInsertBlock());
    return IsShort;
  }

  Module &M;
  Sites ModuleSites;
};

} // namespace

PreservedAnalyses AllocatorPass::run(Module &M, ModuleAnalysisManager &) {
  const NamedFunctions Named(M, Names, "-ot-allocator");
  const auto IsAllocator = [&](const Function &F) {
    return F.getReturnType()->isPointerTy() &&
           !findInterceptedCall(*F.getParent(), sourceName(F)) &&
           (F.returnDoesNotAlias() || F.hasFnAttribute(Attribute::AllocSize) ||
            !Named.nameOf(F).empty());
  };
  SmallVector<Function *, 4> Bodies;
  SmallVector<CallBase *, 8> Calls;
  for (Function &F : M) {
    if (!claimFunction(F, "allocators"))
      continue;
    if (IsAllocator(F) && isUsersFunction(F))
      Bodies.push_back(&F);
    // What has no body here may be in a library that is not instrumented.
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I))
        if (const Function *Callee = Call->getCalledFunction();
            Callee && Callee->isDeclaration() &&
            !Named.nameOf(*Callee).empty() && IsAllocator(*Callee) &&
            !Call->isMustTailCall())
          Calls.push_back(Call);
  }

  PoolFinder Finder;
  SmallVector<std::pair<Function *, PoolSummary>, 4> Pools;
  Worklist<Function *> Testers;
  for (Function *F : Bodies) {
    const PoolSummary Found = Finder.summarize(*F);
    const bool IsNamed = !Named.nameOf(*F).empty();
    if (Found.TestsRoom ? !Found.ReturnsNull && !Found.Throws : !IsNamed) {
      if (IsNamed)
        M.getContext().diagnose(
            Warning(Twine("'") + Named.nameOf(*F) +
                    "' is not failed, because it neither returns null nor "
                    "throws when it has no room"));
      continue;
    }
    Pools.emplace_back(F, Found);
    Testers.insert(F);
  }
  AllocatorHooks Hooks(M);
  SmallVector<Pool, 4> Tests;
  for (unsigned I = 0; I != Testers.size(); ++I) {
    Tests.push_back(Finder.analyze(*Testers[I]));
    Testers.insert(Tests.back().Helpers.begin(), Tests.back().Helpers.end());
  }
  for (const Pool &Each : Tests)
    Hooks.addToTests(Each);
  for (const auto &[F, Found] : Pools)
    Hooks.addToBody(*F, Found);
  for (CallBase *Call : Calls)
    Hooks.addToCall(*Call);
  return PreservedAnalyses::none();
}
