#include "fallible/FallibleCallees.h"

#include "fallible/NamedFunctions.h"
#include "fallible/Words.h"
#include "intercept/Callees.h"

#include "llvm/IR/DiagnosticInfo.h"
#include "llvm/IR/DiagnosticPrinter.h"

using namespace llvm;
using namespace overthrow;

namespace {

/// Clang puts a kind that it does not know under -Wbackend-plugin.
class NotIntercepted : public DiagnosticInfo {
public:
  NotIntercepted(StringRef Name, StringRef Reason)
      : DiagnosticInfo(getNextAvailablePluginDiagnosticKind(), DS_Warning),
        Name(Name), Reason(Reason) {}

  void print(DiagnosticPrinter &Printer) const override {
    Printer << "overthrow: '" << Name << "' is not intercepted, because "
            << Reason;
  }

private:
  StringRef Name;
  StringRef Reason;
};

} // namespace

static bool fitsSignature(CallBase &Call, const FallibleCall &Row) {
  const auto Arguments = toldArguments(Call, Row.SkipMask);
  const StringRef Letters = Row.Types.drop_front();
  if (Call.getFunctionType()->isVarArg() ? Arguments.size() < Letters.size()
                                         : Arguments.size() != Letters.size())
    return false;
  for (size_t I = 0; I != Letters.size(); ++I)
    if (!fitsParameter(*Arguments[I], Letters[I]))
      return false;
  return resultLetter(Call) == Row.Types.front();
}

/// Why no result can stand in for \p Call, or nothing.
static StringRef obstacle(const CallBase &Call) {
  if (Call.doesNotReturn())
    return "it never returns";
  if (resultLetter(Call) == '?')
    return "its result is not an integer, a pointer, a float or a double";
  return {};
}

std::optional<FallibleCall> FallibleCallees::identify(CallBase &Call) {
  const auto *Callee =
      dyn_cast<GlobalValue>(Call.getCalledOperand()->stripPointerCasts());
  if (!Callee || Call.isMustTailCall() ||
      Call.hasFnAttr(Attribute::ReturnsTwice))
    return std::nullopt;

  if (const FallibleCall *Row = findFallibleCall(sourceName(*Callee)))
    if (Callee->isDeclarationForLinker() && isOrdinaryCall(Call) &&
        fitsSignature(Call, *Row))
      return *Row;

  FallibleCall Other;
  Other.Name = Named.nameOf(*Callee);
  if (Other.Name.empty())
    return std::nullopt;
  const StringRef Reason = obstacle(Call);
  if (Reason.empty())
    return Other;
  if (Warned.insert(Callee).second)
    Call.getContext().diagnose(NotIntercepted(Other.Name, Reason));
  return std::nullopt;
}
