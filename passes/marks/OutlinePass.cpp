#include "Passes.h"

#include "flows/Worklist.h"
#include "overthrow/internal/marks.h"
#include "overthrow/internal/outlines.h"
#include "support/FunctionFilter.h"
#include "support/Globals.h"

#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;
using namespace overthrow;

namespace {

class Outliner {
public:
  void add(const Function &F) {
    const DISubprogram &Source = *F.getSubprogram();
    unsigned Last = Source.getLine();
    CallSet Calls;
    for (const Instruction &I : instructions(F)) {
      const DILocation *Location = I.getDebugLoc();
      const unsigned Line =
          Location && Location->getFilename() == Source.getFilename()
              ? Location->getLine()
              : 0;
      Last = std::max(Last, Line);
      if (const auto *Call = dyn_cast<CallBase>(&I))
        for (const uint32_t Callee : calleesOf(*Call))
          Calls.emplace(Callee, Line);
    }
    append({nameOf(F),
            __ot::markHash(sys::path::filename(Source.getFilename())),
            Source.getLine(), Last, 0},
           Calls);
  }

  void addPointers(const Module &M) {
    CallSet Calls;
    for (const Function &F : M)
      if (F.hasAddressTaken() && (F.isDeclaration() || isUsersFunction(F)))
        Calls.emplace(nameOf(F), 0);
    append({__ot::AnyPointer, 0, 0, 0, 0}, Calls);
  }

  std::vector<uint32_t> Words;

private:
  using CallSet = std::set<std::pair<uint32_t, uint32_t>>;

  /// A static function has its name in common with others.
  static uint32_t nameOf(const Function &F) {
    const StringRef File = F.hasLocalLinkage() && F.getSubprogram()
                               ? F.getSubprogram()->getFilename()
                               : "";
    return __ot::markHash((sys::path::filename(File) + F.getName()).str());
  }

  static const Function *targetOf(const CallBase &Call) {
    return dyn_cast<Function>(
        Call.getCalledOperand()->stripPointerCastsAndAliases());
  }

  /// Looks through library templates, such as a destructor of unique_ptr.
  const std::vector<uint32_t> &calleesOf(const CallBase &Call) {
    static const std::vector<uint32_t> None, Any = {__ot::AnyPointer};
    const Function *Target = targetOf(Call);
    if (!Target)
      return Call.isInlineAsm() ? None : Any;
    auto [Known, IsNew] = Callees.try_emplace(Target);
    Worklist<const Function *> Queue;
    Queue.insert(Target);
    for (unsigned I = 0; IsNew && I != Queue.size(); ++I) {
      const Function *Next = Queue[I];
      if (!Next) {
        Known->second.push_back(__ot::AnyPointer);
      } else if (Next->isDeclaration() || isUsersFunction(*Next)) {
        if (!Next->isIntrinsic() && !isCxxLibrarySymbol(Next->getName()))
          Known->second.push_back(nameOf(*Next));
      } else {
        for (const Instruction &Each : instructions(*Next))
          if (const auto *Inner = dyn_cast<CallBase>(&Each))
            Queue.insert(targetOf(*Inner));
      }
    }
    return Known->second;
  }

  void append(const __ot::FunctionOutline &Outline, const CallSet &Calls) {
    Words.insert(Words.end(),
                 {Outline.Name, Outline.File, Outline.FirstLine,
                  Outline.LastLine, static_cast<uint32_t>(Calls.size())});
    for (const auto &[Callee, Line] : Calls)
      Words.insert(Words.end(), {Callee, Line});
  }

  DenseMap<const Function *, std::vector<uint32_t>> Callees;
};

} // namespace

PreservedAnalyses OutlinePass::run(Module &M, ModuleAnalysisManager &) {
  Outliner Outlines;
  for (Function &F : M)
    if (F.getSubprogram() && claimFunction(F, "outlines") && isUsersFunction(F))
      Outlines.add(F);
  if (Outlines.Words.empty())
    return PreservedAnalyses::all();
  Outlines.addPointers(M);
  emitRetained(M, ConstantDataArray::get(M.getContext(), Outlines.Words),
               "ot.outlines", OT_OUTLINE_SECTION)
      ->setAlignment(Align(sizeof(uint32_t)));
  return PreservedAnalyses::none();
}
