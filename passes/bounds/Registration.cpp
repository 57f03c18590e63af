#include "bounds/Registration.h"

#include "bounds/Locals.h"
#include "support/Globals.h"
#include "support/HookType.h"
#include "support/Sites.h"

#include "llvm/Analysis/CFG.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Dominators.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"

using namespace llvm;
using namespace overthrow;

/// The runtime's table has an entry for this many bytes.
static constexpr uint64_t Granule = 16;

static const DILocalVariable *variableOf(AllocaInst &Local) {
  const auto Mentions = debugUsersOf(Local);
  // The others are pointers to it.
  for (const auto *Each : Mentions)
    if (Each->getExpression()->startsWithDeref() ||
        Each->isAddressOfVariable() ||
        Each->getVariable()->getSizeInBits() != uint64_t{64})
      return Each->getVariable();
  return Mentions.empty() ? nullptr : Mentions.back()->getVariable();
}

static void collectLifetimeMarkers(Instruction &Pointer,
                                   SmallVectorImpl<Instruction *> &Markers) {
  for (User *Each : Pointer.users()) {
    auto *Mention = cast<Instruction>(Each);
    if (Mention->isLifetimeStartOrEnd())
      Markers.push_back(Mention);
    else if (isa<BitCastInst>(Mention) || isa<GetElementPtrInst>(Mention))
      collectLifetimeMarkers(*Mention, Markers);
  }
}

static void visitUseBlocks(Instruction &Pointer,
                           function_ref<void(BasicBlock &)> Visit) {
  for (const Use &Mention : Pointer.uses()) {
    auto *User = cast<Instruction>(Mention.getUser());
    if (isa<BitCastInst>(User) || isa<GetElementPtrInst>(User))
      visitUseBlocks(*User, Visit);
    else if (auto *Merge = dyn_cast<PHINode>(User))
      Visit(*Merge->getIncomingBlock(Mention));
    else if (!User->isLifetimeStartOrEnd())
      Visit(*User->getParent());
  }
}

/// The last block that runs at most once and before any use of the locals. A
/// function that needs them only on a rare path then costs nothing otherwise.
static BasicBlock &firstUseBlock(Function &F, ArrayRef<AllocaInst *> Locals,
                                 const DominatorTree &Dominators) {
  BasicBlock *Common = nullptr;
  for (AllocaInst *Local : Locals) {
    if (!Local->isStaticAlloca() || F.callsFunctionThatReturnsTwice())
      return F.getEntryBlock();
    visitUseBlocks(*Local, [&](BasicBlock &Block) {
      if (Dominators.isReachableFromEntry(&Block))
        Common = Common ? Dominators.findNearestCommonDominator(Common, &Block)
                        : &Block;
    });
  }
  while (Common && !Common->isEntryBlock() &&
         any_of(successors(Common), [&](const BasicBlock *Next) {
           return isPotentiallyReachable(Next, Common);
         }))
    Common = Dominators.getNode(Common)->getIDom()->getBlock();
  return Common ? *Common : F.getEntryBlock();
}

namespace {

class LocalRegistrar {
public:
  LocalRegistrar(Function &F, Sites &ModuleSites)
      : F(F), M(*F.getParent()), ModuleSites(ModuleSites),
        Builder(F.getContext()), Pointer(bytePointerType(F.getContext())) {}

  /// A static one is made known before `FirstUse`, if there is one.
  void add(AllocaInst &Local, Instruction *FirstUse);
  /// Null stands for the stack pointer.
  void dropBefore(Instruction &Next, Value *Limit);
  Value *frameAddress() {
    // On Windows, a frame's address lies below its locals.
    if (Triple(M.getTargetTriple()).isOSWindows())
      return Builder.CreateIntrinsic(Intrinsic::addressofreturnaddress,
                                     {Pointer}, {});
    return Builder.CreateIntrinsic(Intrinsic::frameaddress, {Pointer},
                                   {Builder.getInt32(0)});
  }
  void moveTo(Instruction &Next);

private:
  Constant *declarationOf(AllocaInst &Local, const DILocalVariable *Variable,
                          ArrayRef<Instruction *> Markers);

  Function &F;
  Module &M;
  Sites &ModuleSites;
  IRBuilder<> Builder;
  PointerType *Pointer;
  bool HasAdded = false;
};

} // namespace

void LocalRegistrar::moveTo(Instruction &Next) {
  Builder.SetInsertPoint(&Next);
  if (DISubprogram *Source = F.getSubprogram(); Source && !Next.getDebugLoc())
    Builder.SetCurrentDebugLocation(
        DILocation::get(F.getContext(), Source->getScopeLine(), 0, Source));
}

Constant *LocalRegistrar::declarationOf(AllocaInst &Local,
                                        const DILocalVariable *Variable,
                                        ArrayRef<Instruction *> Markers) {
  if (Variable) {
    const DISubprogram *Owner = Variable->getScope()->getSubprogram();
    return ModuleSites.declaredAt(Variable->getFile(), Variable->getLine(), F,
                                  Owner->getLinkageName().empty()
                                      ? Owner->getName()
                                      : Owner->getLinkageName());
  }
  for (Instruction *Marker : Markers)
    if (cast<IntrinsicInst>(Marker)->getIntrinsicID() ==
            Intrinsic::lifetime_start &&
        Marker->getDebugLoc())
      return ModuleSites.unlisted(*Marker);
  return Local.getDebugLoc() ? ModuleSites.unlisted(Local)
                             : ModuleSites.ofFunction(F);
}

void LocalRegistrar::add(AllocaInst &Local, Instruction *FirstUse) {
  const DILocalVariable *Variable = variableOf(Local);
  SmallVector<Instruction *, 4> Markers;
  collectLifetimeMarkers(Local, Markers);
  Constant *Declaration = declarationOf(Local, Variable, Markers);
  // With them, two objects could share their bytes.
  for (Instruction *Marker : Markers)
    Marker->eraseFromParent();

  moveTo(Local);
  Value *Size = Builder.CreateMul(
      Builder.CreateZExtOrTrunc(Local.getArraySize(), Builder.getInt64Ty()),
      Builder.getInt64(M.getDataLayout()
                           .getTypeAllocSize(Local.getAllocatedType())
                           .getKnownMinValue()));
  // On both sides, so that no object's end is another's start.
  const Align Front = std::max(Local.getAlign(), Align(Granule));
  AllocaInst *Padded = Builder.CreateAlloca(
      Builder.getInt8Ty(),
      Builder.CreateAdd(Size, Builder.getInt64(Front.value() + Granule)));
  Padded->setAlignment(Front);

  Value *Start = Builder.CreateConstInBoundsGEP1_64(Builder.getInt8Ty(), Padded,
                                                    Front.value());
  Value *Typed = Builder.CreatePointerCast(Start, Local.getType());

  Value *Limit = Start;
  if (Local.isStaticAlloca()) {
    if (FirstUse)
      moveTo(*FirstUse);
    Limit = std::exchange(HasAdded, true) ? ConstantPointerNull::get(Pointer)
                                          : frameAddress();
  }
  Builder.CreateCall(
      OT_DECLARE_HOOK(M, __ot_stack_add),
      {Start, Size, Limit,
       emitString(M, Variable ? Variable->getName() : "", "ot.name"),
       Declaration});
  Typed->takeName(&Local);
  Local.replaceAllUsesWith(Typed);
  Local.eraseFromParent();
}

void LocalRegistrar::dropBefore(Instruction &Next, Value *Limit) {
  moveTo(Next);
  if (!Limit)
    Limit = saveStack(Builder);
  Builder.CreateCall(OT_DECLARE_HOOK(M, __ot_stack_drop),
                     {Limit, ModuleSites.ofFunction(F)});
}

void overthrow::registerLocals(Function &F, ArrayRef<AllocaInst *> Locals,
                               Sites &ModuleSites) {
  SmallVector<Instruction *, 4> Landings, Exits;
  SmallVector<IntrinsicInst *, 2> Restores;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallInst>(&I);
    if (isa<LandingPadInst>(I) || (Call && Call->canReturnTwice()))
      Landings.push_back(&I);
    else if (Call && Call->getIntrinsicID() == Intrinsic::stackrestore)
      Restores.push_back(cast<IntrinsicInst>(Call));
    else if (CallInst *Tail = I.getParent()->getTerminatingMustTailCall())
      Exits.append(Tail == &I, &I);
    else if (isa<ReturnInst>(I) || isa<ResumeInst>(I))
      Exits.push_back(&I);
  }

  LocalRegistrar Emit(F, ModuleSites);

  BasicBlock &Begin = Locals.empty()
                          ? F.getEntryBlock()
                          : firstUseBlock(F, Locals, DominatorTree(F));
  Instruction *FirstUse = &*Begin.getFirstInsertionPt();
  // The markers are about to go.
  while (FirstUse->isLifetimeStartOrEnd())
    FirstUse = FirstUse->getNextNode();
  for (AllocaInst *Local : Locals)
    Emit.add(*Local, Begin.isEntryBlock() ? nullptr : FirstUse);
  // Clean-ups pass an exception on, and whoever catches it drops them all.
  for (Instruction *Landing : Landings)
    if (const auto *Pad = dyn_cast<LandingPadInst>(Landing);
        !Pad || Pad->getNumClauses())
      Emit.dropBefore(*Landing->getNextNode(), nullptr);
  if (Locals.empty())
    return;
  for (IntrinsicInst *Restore : Restores)
    Emit.dropBefore(*Restore, Restore->getArgOperand(0));
  for (Instruction *Exit : Exits) {
    if (!isPotentiallyReachable(&Begin, Exit->getParent()))
      continue;
    Emit.moveTo(*Exit);
    Emit.dropBefore(*Exit, Emit.frameAddress());
  }
  // Inlined at link time, it would share its frame with other objects.
  F.removeFnAttr(Attribute::AlwaysInline);
  F.addFnAttr(Attribute::NoInline);
}
