#include "Passes.h"

#include "flows/FailurePaths.h"
#include "flows/Parameters.h"
#include "flows/Reloads.h"
#include "flows/ResultFlow.h"
#include "overthrow/flows.h"
#include "overthrow/internal/origins.h"
#include "support/FunctionFilter.h"
#include "support/Globals.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"

#include <algorithm>
#include <vector>

using namespace llvm;
using namespace overthrow;
namespace origin = __ot::origin;

static constexpr size_t MaxCallsOfTinyFunction = 3;

static SmallVector<const CallBase *, 32> findWrittenCalls(const Function &F) {
  SmallVector<const CallBase *, 32> Calls;
  for (const Instruction &I : instructions(F))
    if (const auto *Call = dyn_cast<CallBase>(&I))
      if (!isa<IntrinsicInst>(Call) && !Call->isInlineAsm() &&
          !isSanitizerCode(*Call))
        Calls.push_back(Call);
  return Calls;
}

static bool hasUsersLocation(const CallBase *Call) {
  const DILocation *Location = Call->getDebugLoc();
  return Location &&
         !origin::is(origin::CxxLibrary, origin::File, Location->getFilename());
}

static uint64_t keyOf(const DILocation &Location) {
  const StringRef Name = sys::path::filename(Location.getFilename());
  return __ot::flowKey({Name.data(), Name.size()}, Location.getLine(),
                       Location.getColumn());
}

static void recordFlows(const Function &F, std::vector<uint64_t> &Words) {
  const SmallVector<const CallBase *, 32> Calls = findWrittenCalls(F);
  if (none_of(Calls, hasUsersLocation))
    return;
  const ReloadFinder Memory(F);
  for (const CallBase *Call : make_filter_range(Calls, hasUsersLocation)) {
    uint64_t Word = keyOf(*Call->getDebugLoc()) | followResult(*Call, Memory);
    if (const Type &Result = *Call->getType(); Result.isPointerTy())
      Word |= __ot::GivesPointer;
    else if (Result.isAggregateType() || Result.isIntegerTy(64))
      Word |= __ot::GivesWideValue;
    if (isCaught(*Call))
      Word |= __ot::Caught;
    if (Calls.size() <= MaxCallsOfTinyFunction && passesParameter(*Call))
      Word |= __ot::PassesArgument;
    Words.push_back(Word);
  }
}

PreservedAnalyses FlowPass::run(Module &M, ModuleAnalysisManager &) {
  std::vector<uint64_t> Words;
  for (Function &F : M)
    if (claimFunction(F, "flows"))
      recordFlows(F, Words);
  if (Words.empty())
    return PreservedAnalyses::all();

  // Macros and templates repeat their calls.
  llvm::sort(Words);
  Words.erase(std::unique(Words.begin(), Words.end()), Words.end());
  emitRetained(M, ConstantDataArray::get(M.getContext(), Words), "ot.flows",
               OT_FLOW_SECTION)
      ->setAlignment(Align(sizeof(uint64_t)));
  return PreservedAnalyses::none();
}
