#include "Passes.h"

#include "allocators/Shortages.h"
#include "calls/Callees.h"
#include "calls/HookCalls.h"
#include "fallible/NamedFunctions.h"
#include "support/Frames.h"
#include "support/FunctionFilter.h"
#include "support/Globals.h"
#include "support/Guard.h"
#include "support/HookType.h"
#include "support/Sites.h"

#include "overthrow/internal/names.h"
#include "llvm/Demangle/Demangle.h"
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

  /// The function's own way to fail is taken if it does more than return.
  void addToBody(Function &F, const Shortage &Found) {
    DebugLoc Start;
    if (DISubprogram *Source = F.getSubprogram())
      Start = DILocation::get(M.getContext(), Source->getLine(), 0, Source);
    const bool Throws = Found.Exit ? !Found.ExitsNull : !Found.ReturnsNull;
    if (Use *Null = Found.ExitsNull)
      Null->set(
          hiddenNull(*Found.Exit->getFirstInsertionPt(), (*Null)->getType()));
    BasicBlock *Exit = Found.Exit ? Found.Exit : addExit(F, Throws, Start);
    SmallVector<Value *, 4> Arguments(make_pointer_range(F.args()));
    askBefore(Found.Exit ? *Found.Turn : *firstAfterAllocas(F), Start, F,
              Arguments, Throws ? OT_THROWS : OT_RETURNS_NULL, *Exit);
  }

  void addToCall(CallBase &Call) {
    BasicBlock *After = splitAfterCall(Call);
    const SmallVector<Value *, 4> Arguments(Call.args());
    BasicBlock *Asking =
        askBefore(Call, Call.getDebugLoc(), *Call.getCalledFunction(),
                  Arguments, OT_CALL_GIVES_NULL, *After);
    PHINode *Result =
        IRBuilder<>(After, After->begin()).CreatePHI(Call.getType(), 2);
    Call.replaceAllUsesWith(Result);
    Result->addIncoming(&Call, Call.getParent());
    Result->addIncoming(hiddenNull(*Asking->getTerminator(), Call.getType()),
                        Asking);
  }

private:
  BasicBlock *addExit(Function &F, bool Throws, const DebugLoc &Location) {
    BasicBlock *Exit = BasicBlock::Create(M.getContext(), "ot.shortage", &F);
    IRBuilder<> Builder(Exit);
    Builder.SetCurrentDebugLocation(Location);
    if (!Throws) {
      ReturnInst *Return =
          Builder.CreateRet(UndefValue::get(F.getReturnType()));
      Return->setOperand(0, hiddenNull(*Return, F.getReturnType()));
      return Exit;
    }
    Builder.CreateCall(
        M.getOrInsertFunction("_ZSt17__throw_bad_allocv", Builder.getVoidTy()));
    Builder.CreateUnreachable();
    return Exit;
  }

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

  /// Returns the block that goes to \p Exit.
  BasicBlock *askBefore(Instruction &Next, const DebugLoc &Location,
                        const Function &Allocator, ArrayRef<Value *> Arguments,
                        ot_shortage Way, BasicBlock &Exit) {
    Instruction *End = emitGuard(Next, Location);
    IRBuilder<> Builder(End);
    Builder.SetCurrentDebugLocation(Location);
    const std::string Name =
        __ot::shortFunctionName(demangle(sourceName(Allocator).str()));
    Value *Fails = Builder.CreateCall(
        OT_DECLARE_HOOK(M, __ot_own_allocation),
        {emitString(M, Name, "ot.text"), sizeOf(Builder, Allocator, Arguments),
         Builder.getInt32(Way), ModuleSites.listed(*End)});
    Builder.CreateCondBr(Builder.CreateIsNotNull(Fails), &Exit,
                         Next.getParent());
    BasicBlock *Asking = End->getParent();
    End->eraseFromParent();
    return Asking;
  }

  Module &M;
  Sites ModuleSites;
};

} // namespace

PreservedAnalyses AllocatorPass::run(Module &M, ModuleAnalysisManager &) {
  const NamedFunctions Named(M, Names, "-ot-allocator");
  const auto IsAllocator = [&](const Function &F) {
    return F.getReturnType()->isPointerTy() &&
           !findInterceptedCall(sourceName(F)) &&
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

  ShortageFinder Finder(IsAllocator);
  erase_if(Bodies, [&](Function *F) { return !Finder.summarize(*F).isPool(); });
  AllocatorHooks Hooks(M);
  for (Function *F : Bodies)
    if (const Shortage Found = Finder.analyze(*F); Found.isPool())
      Hooks.addToBody(*F, Found);
  for (CallBase *Call : Calls)
    Hooks.addToCall(*Call);
  return PreservedAnalyses::none();
}
