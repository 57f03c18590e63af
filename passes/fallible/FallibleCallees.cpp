#include "fallible/FallibleCallees.h"

#include "calls/Callees.h"
#include "fallible/NamedFunctions.h"
#include "fallible/Words.h"
#include "support/Warning.h"

using namespace llvm;
using namespace overthrow;

static bool fitsSignature(CallBase &Call, const FallibleCall &Row) {
  const auto Arguments = hookArguments(Call, Row.SkipMask);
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

  if (const FallibleCall *Row =
          findFallibleCall(*Call.getModule(), sourceName(*Callee)))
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
    Call.getContext().diagnose(Warning(
        Twine("'") + Other.Name + "' is not intercepted, because " + Reason));
  return std::nullopt;
}
