#include "calls/HookCalls.h"

#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace overthrow;

static FunctionCallee declareHook(Module &M, const InterceptedCall &Row) {
  LLVMContext &Context = M.getContext();
  AttrBuilder Attributes(Context);
  // Without allocsize, _FORTIFY_SOURCE would lose sight of the block's size.
  const SmallVector<unsigned, 2> Size = Row.sizeArguments();
  if (Size.size() == 1)
    Attributes.addAllocSizeAttr(Size[0], {});
  else if (Size.size() == 2)
    Attributes.addAllocSizeAttr(Size[0], Size[1]);
  if (Row.Role == CallRole::Exits)
    Attributes.addAttribute(Attribute::NoReturn);
  return M.getOrInsertFunction(
      Row.Hook, Row.HookType(Context),
      AttributeList::get(Context, AttributeList::FunctionIndex, Attributes));
}

static Value *convert(IRBuilder<> &Builder, Value *From, Type *To) {
  if (From->getType()->isIntegerTy() && To->isIntegerTy())
    return Builder.CreateZExtOrTrunc(From, To);
  return Builder.CreateBitOrPointerCast(From, To);
}

/// Copies only what is known to be harmless. Attributes such as `builtin`,
/// `allockind` and `memory` would let the optimizer delete or fold the call.
static void copySafeAttributes(const CallBase &From, CallBase &To,
                               unsigned NamedArguments) {
  for (const Attribute::AttrKind Kind :
       {Attribute::NoUnwind, Attribute::Cold, Attribute::StrictFP})
    if (From.hasFnAttr(Kind))
      To.addFnAttr(Kind);

  const AttributeList Attributes = From.getAttributes();
  if (From.getType() == To.getType())
    for (const Attribute Result : Attributes.getRetAttrs())
      To.addRetAttr(Result);

  for (unsigned I = 0; I != NamedArguments; ++I)
    for (const Attribute::AttrKind Kind : {Attribute::SExt, Attribute::ZExt})
      if (Attributes.hasParamAttr(I, Kind) &&
          From.getArgOperand(I)->getType() == To.getArgOperand(I)->getType())
        To.addParamAttr(I, Kind);

  // A variadic argument's attributes say how it is passed.
  for (unsigned I = NamedArguments; I != From.arg_size(); ++I)
    for (const Attribute Passing : Attributes.getParamAttrs(I))
      To.addParamAttr(I + 1, Passing);
}

/// Emits an invoke with the destinations of \p Edges, or else a call.
static CallBase *emitHook(IRBuilder<> &Builder, CallBase &Call,
                          const InterceptedCall &Row, Constant &Site,
                          const InvokeInst *Edges) {
  FunctionCallee Hook = declareHook(*Call.getModule(), Row);
  const ArrayRef<Type *> Named = Hook.getFunctionType()->params().drop_back();
  SmallVector<Value *, 8> Arguments(Call.args());
  for (size_t I = 0; I != Named.size(); ++I)
    Arguments[I] = convert(Builder, Arguments[I], Named[I]);
  Arguments.insert(Arguments.begin() + Named.size(), &Site);

  // Other bundles check the old callee.
  SmallVector<OperandBundleDef, 1> Bundles;
  if (const auto Funclet = Call.getOperandBundle(LLVMContext::OB_funclet))
    Bundles.emplace_back(*Funclet);

  CallBase *Hooked = nullptr;
  if (Edges)
    Hooked = Builder.CreateInvoke(Hook, Edges->getNormalDest(),
                                  Edges->getUnwindDest(), Arguments, Bundles);
  else
    Hooked = Builder.CreateCall(Hook, Arguments, Bundles);
  copySafeAttributes(Call, *Hooked, Named.size());
  // Merged calls would share a return address, and so a line in stacks.
  Hooked->addFnAttr(Attribute::NoMerge);
  return Hooked;
}

void overthrow::replaceWithHook(CallBase &Call, const InterceptedCall &Row,
                                Constant &Site) {
  const auto *Invoke = dyn_cast<InvokeInst>(&Call);
  const bool ConvertsResult =
      !Call.use_empty() &&
      Call.getType() != Row.HookType(Call.getContext())->getReturnType();
  BasicBlock *Return =
      Invoke && ConvertsResult ? splitAfterCall(Call) : nullptr;

  IRBuilder<> Builder(&Call);
  CallBase *Hooked = emitHook(Builder, Call, Row, Site, Invoke);
  if (!Call.use_empty()) {
    if (Return)
      Builder.SetInsertPoint(Return->getTerminator());
    Value *Result = convert(Builder, Hooked, Call.getType());
    Result->takeName(&Call);
    Call.replaceAllUsesWith(Result);
  }
  Call.eraseFromParent();
}

Value *overthrow::appendHookCall(BasicBlock &Block, CallBase &Call,
                                 const InterceptedCall &Row, Constant &Site) {
  IRBuilder<> Builder(&Block);
  Builder.SetCurrentDebugLocation(Call.getDebugLoc());
  CallBase *Hooked = emitHook(Builder, Call, Row, Site, /*Edges=*/nullptr);
  return convert(Builder, Hooked, Call.getType());
}

BasicBlock *overthrow::splitAfterCall(CallBase &Call) {
  BasicBlock *Block = Call.getParent();
  auto *Invoke = dyn_cast<InvokeInst>(&Call);
  if (!Invoke)
    return Block->splitBasicBlock(Call.getNextNode(), "ot.return");

  BasicBlock *Next = Invoke->getNormalDest();
  BasicBlock *Return = BasicBlock::Create(
      Call.getContext(), "ot.return", Call.getFunction(), Block->getNextNode());
  IRBuilder<>(Return).CreateBr(Next)->setDebugLoc(Call.getDebugLoc());
  Next->replacePhiUsesWith(Block, Return);
  Invoke->setNormalDest(Return);
  return Return;
}
