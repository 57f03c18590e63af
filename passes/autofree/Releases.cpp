#include "autofree/Releases.h"

#include "calls/HookCalls.h"
#include "support/Frames.h"
#include "support/HookType.h"

#include "llvm/Transforms/Utils/EscapeEnumerator.h"

using namespace llvm;
using namespace overthrow;

bool overthrow::canAutofree(const InterceptedCall &Row) {
  static constexpr CallId FromMalloc[] = {
      CallId::Malloc, CallId::Calloc, CallId::AlignedAlloc, CallId::Memalign,
      CallId::Valloc, CallId::Strdup, CallId::Strndup,      CallId::Wcsdup};
  return is_contained(FromMalloc, Row.Id) ||
         (Row.isOperator() && Row.Role == CallRole::Allocates);
}

static FunctionCallee declareRelease(Module &M, CallId Allocation) {
  switch (Allocation) {
  case CallId::New:
  case CallId::NewNothrow:
    return OT_DECLARE_HOOK(M, __ot_delete_lost);
  case CallId::NewArray:
  case CallId::NewArrayNothrow:
    return OT_DECLARE_HOOK(M, __ot_delete_array_lost);
  case CallId::NewAligned:
  case CallId::NewAlignedNothrow:
    return OT_DECLARE_HOOK(M, __ot_delete_aligned_lost);
  case CallId::NewArrayAligned:
  case CallId::NewArrayAlignedNothrow:
    return OT_DECLARE_HOOK(M, __ot_delete_array_aligned_lost);
  default:
    return OT_DECLARE_HOOK(M, __ot_free_lost);
  }
}

/// Null unless \p Call is an aligned operator new.
static Value *alignmentOf(const CallBase &Call, const InterceptedCall &Row) {
  const bool IsAligned = Row.isOperator() && Call.arg_size() > 1 &&
                         Call.getArgOperand(1)->getType()->isIntegerTy();
  return IsAligned ? Call.getArgOperand(1) : nullptr;
}

bool PendingRelease::isPossible(const CallBase &Call,
                                const InterceptedCall &Row) {
  const Value *Alignment = alignmentOf(Call, Row);
  return !Alignment || isa<ConstantInt>(Alignment);
}

PendingRelease::PendingRelease(CallBase &Call, const InterceptedCall &Row,
                               Constant &Site)
    : Hook(declareRelease(*Call.getModule(), Row.Id)),
      Alignment(alignmentOf(Call, Row)), Site(&Site) {
  IRBuilder<> Builder(firstAfterAllocas(*Call.getFunction()));
  Type *Word = lowerType<uintptr_t>(Call.getContext());
  Slot = Builder.CreateAlloca(Word, nullptr, "ot.lost");
  remember(Builder, Constant::getNullValue(Word));

  Builder.SetInsertPoint(isa<InvokeInst>(Call) ? &splitAfterCall(Call)->front()
                                               : Call.getNextNode());
  remember(Builder, Builder.CreatePtrToInt(&Call, Word));
}

// Inverted, and volatile so that it stays so: if the program exits first, the
// slot must not make a lost block look reachable.
void PendingRelease::remember(IRBuilder<> &Builder, Value *Address) const {
  Builder.CreateStore(Builder.CreateNot(Address), Slot, /*isVolatile=*/true);
}

void PendingRelease::emit(IRBuilder<> &Builder) const {
  Type *Word = Slot->getAllocatedType();
  Value *Address =
      Builder.CreateNot(Builder.CreateLoad(Word, Slot, /*isVolatile=*/true));
  SmallVector<Value *, 3> Arguments{
      Builder.CreateIntToPtr(Address, bytePointerType(Builder.getContext()))};
  if (Alignment)
    Arguments.push_back(Alignment);
  Arguments.push_back(Site);
  Builder.CreateCall(Hook, Arguments);
  remember(Builder, Constant::getNullValue(Word));
}

void overthrow::releaseAtExits(Function &F, ArrayRef<PendingRelease> Releases) {
  // LLVM's helper cannot add cleanups to Windows' kind of handlers.
  const bool OnExceptions =
      !Triple(F.getParent()->getTargetTriple()).isOSWindows();
  // Otherwise an exception that no clause catches would skip the landing pad.
  for (BasicBlock &Block : F)
    if (LandingPadInst *Pad = Block.getLandingPadInst())
      Pad->setCleanup(true);
  EscapeEnumerator Exits(F, "ot.autofree", OnExceptions);
  while (IRBuilder<> *Builder = Exits.Next())
    for (const PendingRelease &Each : Releases)
      Each.emit(*Builder);
}
