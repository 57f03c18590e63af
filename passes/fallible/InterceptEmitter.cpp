#include "fallible/InterceptEmitter.h"

#include "calls/FallibleTable.h"
#include "calls/HookCalls.h"
#include "fallible/Words.h"
#include "support/Frames.h"
#include "support/Globals.h"
#include "support/Guard.h"
#include "support/HookType.h"

#include "overthrow/fallible.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace overthrow;

// The array holds the result, and then the words.
static constexpr unsigned ResultSlot = 0;
static constexpr unsigned FirstWordSlot = 1;

AllocaInst *InterceptEmitter::allocateArray(Function &F, unsigned Words) {
  IRBuilder<> Builder(firstAfterAllocas(F));
  return Builder.CreateAlloca(
      ArrayType::get(lowerType<intptr_t>(F.getContext()),
                     FirstWordSlot + Words),
      nullptr, "ot.words");
}

Constant *InterceptEmitter::intern(StringRef Text) {
  Constant *&Known = Strings[Text];
  if (!Known)
    Known = emitString(M, Text, "ot.text");
  return Known;
}

/// Adds a phi to \p Block, which is entered with \p Injected from \p HookBlock
/// and with \p Usual from its one other predecessor.
static PHINode *choose(BasicBlock &Block, Value *Usual, Value *Injected,
                       BasicBlock *HookBlock) {
  PHINode *Choice =
      IRBuilder<>(&Block, Block.begin()).CreatePHI(Usual->getType(), 2);
  for (BasicBlock *From : predecessors(&Block))
    Choice->addIncoming(From == HookBlock ? Injected : Usual, From);
  return Choice;
}

void InterceptEmitter::emitBefore(CallBase &Call, const FallibleCall &Row,
                                  AllocaInst &Array) {
  const auto Arguments = hookArguments(Call, Row.SkipMask);
  BasicBlock *After = splitAfterCall(Call);
  Instruction *End = emitGuard(Call, Call.getDebugLoc());
  BasicBlock *HookBlock = End->getParent();
  End->eraseFromParent();

  IRBuilder<> Builder(HookBlock);
  Builder.SetCurrentDebugLocation(Call.getDebugLoc());
  Builder.setIsFPConstrained(Call.isStrictFP());
  Type *Word = lowerType<intptr_t>(M.getContext());
  const auto Slot = [&](unsigned Index) {
    return Builder.CreateConstInBoundsGEP2_32(Array.getAllocatedType(), &Array,
                                              0, Index);
  };
  const auto Address = [&](unsigned Index) {
    return Builder.CreatePointerCast(Slot(Index),
                                     bytePointerType(M.getContext()));
  };

  // Inlined functions can then share the room too.
  Builder.CreateLifetimeStart(&Array);
  // MemorySanitizer does not see the runtime's store.
  Builder.CreateStore(Constant::getNullValue(Word), Slot(ResultSlot));
  std::string Types(1, resultLetter(Call));
  unsigned Next = FirstWordSlot;
  for (const Use *Argument : Arguments) {
    Types += argumentLetter(*Argument);
    Value *AsWord = toWord(Builder, *Argument);
    Builder.CreateStore(AsWord, Slot(Next++));
  }

  const FunctionCallee Hook = M.getOrInsertFunction(
      "__ot_intercept", OT_HOOK_TYPE(__ot_intercept)(M.getContext()));
  CallInst *Fails = Builder.CreateCall(
      Hook, {ConstantInt::getSigned(Builder.getInt32Ty(), Row.Row),
             intern(Row.Name), intern(Types), Address(FirstWordSlot),
             Address(ResultSlot), ModuleSites.unlisted(Call)});
  Fails->setDoesNotThrow();
  Fails->addFnAttr(Attribute::NoMerge);

  const auto Load = [&](unsigned Index, const Value &Like) {
    return fromWord(Builder, Builder.CreateLoad(Word, Slot(Index)),
                    Like.getType());
  };
  Value *Result = Call.use_empty() ? nullptr : Load(ResultSlot, Call);
  Use *Size = Row.Transfers ? Arguments[__ot::TransferSizeArgument] : nullptr;
  Value *Lowered =
      Size ? Load(FirstWordSlot + __ot::TransferSizeArgument, **Size) : nullptr;
  Builder.CreateLifetimeEnd(&Array);
  Builder.CreateCondBr(Builder.CreateIsNotNull(Fails), After, Call.getParent());

  if (Size)
    Size->set(choose(*Call.getParent(), *Size, Lowered, HookBlock));
  if (Result) {
    PHINode *Choice = choose(*After, &Call, Result, HookBlock);
    Call.replaceAllUsesWith(Choice);
    Choice->setIncomingValueForBlock(Call.getParent(), &Call);
  }
}
