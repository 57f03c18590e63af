#include "Passes.h"

#include "marks/SizedCalls.h"
#include "overthrow/internal/marks.h"
#include "overthrow/internal/names.h"
#include "overthrow/internal/origins.h"
#include "overthrow/internal/test_paths.h"
#include "support/Frames.h"
#include "support/FunctionFilter.h"
#include "support/Globals.h"
#include "support/Guard.h"
#include "support/HookType.h"
#include "support/Names.h"
#include "support/Sites.h"

#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/IRBuilder.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/Module.h"
#include "llvm/Support/Path.h"

#include <set>

using namespace llvm;
using namespace overthrow;
using __ot::FunctionMark;
using __ot::SourceEntry;
namespace origin = __ot::origin;

namespace {

class Marker {
public:
  explicit Marker(Module &M) : M(M) {}

  bool run() {
    for (const Function &F : M)
      if (!F.isDeclaration() &&
          origin::is(origin::Framework, origin::Symbol, F.getName()))
        list(SourceEntry::FrameworkFile, fileOf(F));
    for (Function &F : M)
      if (claimFunction(F, "marks"))
        Marks.insert({&F, describe(F)});
    for (auto &[F, Mark] : Marks)
      if (!(Mark.Traits & (FunctionMark::IsSystem | FunctionMark::IsFramework)))
        listUsersFunction(*F, Mark);
    for (auto &[F, Mark] : Marks) {
      if (!TestFiles.empty())
        separateCalls(*F, Mark);
      attach(*F, Mark);
      if (Mark.Traits & FunctionMark::UsesFramework)
        announceEntry(*F);
    }
    std::string Text;
    for (const std::string &Each : Sources)
      Text += Each + '\0';
    emit(Text, OT_SOURCE_SECTION);
    emit(SizedCalls, OT_SIZED_CALL_SECTION);
    return !Marks.empty();
  }

private:
  std::string fileOf(const Function &F) const {
    const DISubprogram *Source = F.getSubprogram();
    SmallString<256> Path(
        Source ? joinPath(Source->getDirectory(), Source->getFilename())
               : M.getSourceFileName());
    sys::path::remove_dots(Path, /*remove_dot_dot=*/true);
    return std::string(Path);
  }

  FunctionMark describe(const Function &F) const {
    const std::string File = fileOf(F);
    uint32_t Traits = 0;
    if (isFrameworkSymbol(F.getName()) ||
        Sources.count(static_cast<char>(SourceEntry::FrameworkFile) + File) ||
        origin::is(origin::Framework, origin::File, File))
      Traits = FunctionMark::IsFramework;
    // Where others have lines, the compiler has made up a function without.
    else if (!isUsersFunction(F) || isCxxLibrarySymbol(F.getName()) ||
             (!F.getSubprogram() && M.getNamedMetadata("llvm.dbg.cu")))
      Traits = FunctionMark::IsSystem;
    // A static function has its name in common with others.
    return {FunctionMark::Magic, Traits, __ot::markHash(File),
            __ot::markHash((sys::path::filename(File) + F.getName()).str())};
  }

  static bool callsFramework(const Instruction &I) {
    const auto *Call = dyn_cast<CallBase>(&I);
    const Function *Callee = Call ? Call->getCalledFunction() : nullptr;
    return Callee && isFrameworkSymbol(Callee->getName());
  }

  void list(SourceEntry What, const std::string &Text) {
    Sources.insert(static_cast<char>(What) + Text);
  }

  void announceEntry(Function &F) {
    DebugLoc Start;
    if (DISubprogram *Source = F.getSubprogram())
      Start = DILocation::get(M.getContext(), Source->getLine(), 0, Source);
    IRBuilder<> Builder(emitGuard(*firstAfterAllocas(F), Start));
    Builder.SetCurrentDebugLocation(Start);
    Builder
        .CreateCall(M.getOrInsertFunction(
                        "__ot_enter_test",
                        OT_HOOK_TYPE(__ot_enter_test)(M.getContext())),
                    ConstantPointerNull::get(bytePointerType(M.getContext())))
        ->setDoesNotThrow();
  }

  void listUsersFunction(const Function &F, FunctionMark &Mark) {
    const std::string File = fileOf(F);
    list(F.getName() == "main" ? SourceEntry::FileWithMain : SourceEntry::File,
         File);
    if (origin::is(origin::Test, origin::Symbol, F.getName()) ||
        any_of(instructions(F), callsFramework)) {
      Mark.Traits |= FunctionMark::UsesFramework;
      list(SourceEntry::FileWithTests, File);
      list(SourceEntry::TestFunction,
           __ot::shortFunctionName(readableName(F.getName())));
    }
    // The sweep has the last word, when it knows the project's folder.
    StringRef Folder = sys::path::parent_path(File);
    if ((Mark.Traits & FunctionMark::UsesFramework) ||
        __ot::isTestPath(StringRef(File).drop_front(
            sys::path::parent_path(sys::path::parent_path(Folder)).size())))
      TestFiles.insert(Mark.File);
    if (listSizedCalls(F, SizedCalls))
      Mark.Traits |= FunctionMark::WrapsAllocator;
  }

  /// A sweep judges a failure where the call returns to the test, so neither
  /// may be inlined into the other, nor by way of a template.
  void separateCalls(Function &F, const FunctionMark &Caller) {
    for (Instruction &I : instructions(F))
      if (auto *Call = dyn_cast<CallBase>(&I);
          Call && !isa<IntrinsicInst>(Call) && !Call->isInlineAsm() &&
          !Call->hasFnAttr(Attribute::AlwaysInline) &&
          mayCrossOver(Caller, Call->getCalledFunction()))
        Call->addFnAttr(Attribute::NoInline);
  }

  bool mayCrossOver(const FunctionMark &Caller, Function *Target) const {
    if (!Marks.count(Target))
      return Caller.Traits || TestFiles.count(Caller.File);
    const FunctionMark Callee = Marks.lookup(Target);
    if (Callee.Traits & FunctionMark::IsSystem)
      return false;
    const uint32_t Either = Caller.Traits | Callee.Traits;
    return (Either & (FunctionMark::IsSystem | FunctionMark::IsFramework)) ||
           ((Caller.Traits ^ Callee.Traits) & FunctionMark::UsesFramework) ||
           (Caller.File != Callee.File &&
            (TestFiles.count(Caller.File) || TestFiles.count(Callee.File)));
  }

  /// Prefix data needs no relocation, and goes if the function does.
  void attach(Function &F, const FunctionMark &Mark) {
    const uint32_t Words[] = {Mark.Check, Mark.Traits, Mark.File, Mark.Name};
    if (!F.hasPrefixData() && !F.hasFnAttribute("patchable-function-prefix") &&
        F.getAlign().valueOrOne().value() <= sizeof Words)
      F.setPrefixData(ConstantDataArray::get(M.getContext(), Words));
  }

  void emit(StringRef Text, StringRef Section) {
    if (!Text.empty())
      emitRetained(M,
                   ConstantDataArray::getString(M.getContext(), Text,
                                                /*AddNull=*/false),
                   "ot.marks", Section)
          ->setAlignment(Align(1));
  }

  Module &M;
  MapVector<Function *, FunctionMark> Marks;
  std::set<uint32_t> TestFiles;
  std::set<std::string> Sources;
  std::string SizedCalls;
};

} // namespace

PreservedAnalyses MarkPass::run(Module &M, ModuleAnalysisManager &) {
  return Marker(M).run() ? PreservedAnalyses::none() : PreservedAnalyses::all();
}
