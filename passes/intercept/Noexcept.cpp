#include "intercept/Noexcept.h"

#include "support/Compat.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace overthrow;

/// Its frame shows that the program has not called std::terminate by itself.
static Function *emitCaller(Function &Terminate) {
  Module &M = *Terminate.getParent();
  Function *Caller =
      Function::Create(Terminate.getFunctionType(), Function::InternalLinkage,
                       "__clang_call_terminate", M);
  for (const auto Kind :
       {Attribute::NoInline, Attribute::NoReturn, Attribute::NoUnwind})
    Caller->addFnAttr(Kind);
  requireUnwindTable(*Caller);
  IRBuilder<> Builder(BasicBlock::Create(M.getContext(), "", Caller));
  Builder.CreateCall(&Terminate);
  Builder.CreateUnreachable();
  return Caller;
}

static bool isWholeCleanup(const User *Use) {
  const auto *Call = dyn_cast<CallInst>(Use);
  const auto *Pad =
      Call ? dyn_cast<CleanupPadInst>(&Call->getParent()->front()) : nullptr;
  return Pad && isa<ConstantTokenNone>(Pad->getParentPad()) &&
         Pad->getNextNode() == Call &&
         isa<UnreachableInst>(Call->getNextNode());
}

static void replaceWithHandler(CallInst &Call, Function *Caller) {
  constexpr unsigned AnyException = 64;
  BasicBlock *Dispatch = Call.getParent();
  const DebugLoc Place = Call.getDebugLoc();
  while (!Dispatch->empty())
    Dispatch->back().eraseFromParent();

  LLVMContext &Context = Caller->getContext();
  IRBuilder<> Builder(Dispatch);
  Builder.SetCurrentDebugLocation(Place);
  CatchSwitchInst *Switch =
      Builder.CreateCatchSwitch(ConstantTokenNone::get(Context), nullptr, 1);
  auto *Handler =
      BasicBlock::Create(Context, "ot.noexcept", Dispatch->getParent());
  Switch->addHandler(Handler);
  Builder.SetInsertPoint(Handler);
  Value *Null = ConstantPointerNull::get(bytePointerType(Context));
  Value *Pad = Builder.CreateCatchPad(
      Switch, {Null, Builder.getInt32(AnyException), Null});
  Builder.CreateCall(Caller, {}, OperandBundleDef("funclet", Pad));
  Builder.CreateUnreachable();
}

bool overthrow::catchAtNoexcept(Module &M) {
  Function *Terminate = M.getFunction("__std_terminate");
  if (!Terminate || !Terminate->arg_empty())
    return false;
  SmallVector<User *> Calls;
  copy_if(Terminate->users(), std::back_inserter(Calls), isWholeCleanup);
  if (Calls.empty())
    return false;
  Function *Caller = emitCaller(*Terminate);
  for (User *Call : Calls)
    replaceWithHandler(*cast<CallInst>(Call), Caller);
  return true;
}
