#include "Passes.h"

#include "autofree/Proof.h"
#include "autofree/Releases.h"
#include "calls/Callees.h"
#include "calls/HookCalls.h"
#include "overthrow/calls.h"
#include "support/FunctionFilter.h"
#include "support/Sites.h"
#include "support/Warning.h"

#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Module.h"

using namespace llvm;
using namespace overthrow;

namespace {
struct Leak {
  CallBase *Call;
  const InterceptedCall *Row;
  Lost When;
};
} // namespace

/// The program's own operator new may keep the address.
static bool callsDeclaration(const CallBase &Call) {
  return cast<GlobalValue>(Call.getCalledOperand()->stripPointerCasts())
      ->isDeclarationForLinker();
}

static SmallVector<Leak, 4> findLeaks(Function &F) {
  SmallVector<Leak, 4> Leaks;
  for (Instruction &I : instructions(F)) {
    auto *Call = dyn_cast<CallBase>(&I);
    const InterceptedCall *Row = Call ? identifyDirectCall(*Call) : nullptr;
    if (!Row || !canAutofree(*Row) || !callsDeclaration(*Call) ||
        !Call->getType()->isPointerTy())
      continue;
    const Lost When = proveLost(*Call);
    if (When == Lost::AtOnce ||
        (When != Lost::Unproven && PendingRelease::isPossible(*Call, *Row)))
      Leaks.push_back({Call, Row, When});
  }
  return Leaks;
}

static void warn(const Leak &Found, const Constant &Site) {
  StringRef Text;
  getConstantStringInfo(&Site, Text);
  const auto [Position, Function] = Text.split('\t');
  Site.getContext().diagnose(
      Warning(Position + ": leak in " + Function + ": the block from " +
              __ot::callName(static_cast<uint64_t>(Found.Row->Id)) +
              (Found.When == Lost::AtOnce
                   ? " is never used; autofree releases it at once"
                   : " is never freed; autofree releases it when it is lost")));
}

static void releaseAtOnce(const Leak &Found, Constant &Site) {
  const std::string Hook = (Found.Row->Hook + "_unreachable").str();
  InterceptedCall Twin = *Found.Row;
  Twin.Hook = Hook;
  replaceWithHook(*Found.Call, Twin, Site);
}

static bool autofree(Function &F, Sites &ModuleSites) {
  const SmallVector<Leak, 4> Leaks = findLeaks(F);
  SmallVector<PendingRelease, 4> Releases;
  for (const Leak &Found : Leaks) {
    // A call that stays gets its listed site when it is intercepted.
    const bool IsAtOnce = Found.When == Lost::AtOnce;
    Constant &Site = IsAtOnce ? *ModuleSites.listed(*Found.Call)
                              : *ModuleSites.unlisted(*Found.Call);
    warn(Found, Site);
    if (IsAtOnce) {
      releaseAtOnce(Found, Site);
      continue;
    }
    Releases.emplace_back(*Found.Call, *Found.Row, Site);
    if (Found.When == Lost::AtExitsAndNextTurn) {
      IRBuilder<> Builder(Found.Call);
      Releases.back().emit(Builder);
    }
  }
  if (!Releases.empty())
    releaseAtExits(F, Releases);
  return !Leaks.empty();
}

PreservedAnalyses AutofreePass::run(Module &M, ModuleAnalysisManager &) {
  bool Changed = false;
  Sites ModuleSites(M);
  for (Function &F : M)
    if (isUsersFunction(F))
      Changed |= autofree(F, ModuleSites);
  return Changed ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
