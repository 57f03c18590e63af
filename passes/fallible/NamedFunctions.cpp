#include "fallible/NamedFunctions.h"

#include "calls/Callees.h"
#include "calls/FallibleTable.h"
#include "overthrow/internal/names.h"
#include "overthrow/runtime_abi.h"
#include "support/Compat.h"
#include "support/Globals.h"
#include "support/Names.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Demangle/Demangle.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/Module.h"

#include <cstdlib>

using namespace llvm;
using namespace overthrow;

static bool isInATable(const Module &M, StringRef Name) {
  static constexpr std::pair<StringLiteral, StringLiteral> Hooked[] = {
#define OT_CALL(Id, Name, Hook, Role, Symbol) {Name, Symbol},
#include "overthrow/calls.def"
  };
  return findFallibleCall(M, Name) || findInterceptedCall(M, Name) ||
         any_of(Hooked, [&](const auto &Row) {
           return Row.first == Name && findInterceptedCall(M, Row.second);
         });
}

static std::string qualifiedName(StringRef Symbol) {
  if (startsWith(Symbol, "?"))
    return __ot::shortFunctionName(readableName(Symbol));
  // The demangler points into its input.
  const std::string Terminated = Symbol.str();
  ItaniumPartialDemangler Demangler;
  if (Demangler.partialDemangle(Terminated.c_str()) || !Demangler.isFunction())
    return {};
  char *Text = Demangler.getFunctionName(nullptr, nullptr);
  std::string Name = Text ? Text : "";
  std::free(Text);
  return Name;
}

NamedFunctions::NamedFunctions(Module &M, ArrayRef<std::string> Wanted,
                               StringRef Option)
    : M(M) {
  for (const StringRef Untrimmed : Wanted) {
    const StringRef Name = Untrimmed.trim();
    if (Name.empty())
      M.getContext().emitError(Option + ": a function's name is empty");
    else if (!isInATable(M, Name) && !is_contained(Names, Name))
      Names.push_back(Name);
  }
  if (Names.empty())
    return;

  for (const GlobalValue &Global : M.global_values()) {
    if (!Global.getValueType()->isFunctionTy())
      continue;
    StringRef Symbol = sourceName(Global);
    // Clang's name for a header's fortified version of a builtin.
    Symbol.consume_back(".inline");
    const std::string Qualified = qualifiedName(Symbol);
    const std::string Plain = __ot::shortFunctionName(Qualified);
    for (const StringRef Spelling :
         {Symbol, StringRef(Qualified), StringRef(Plain)})
      if (const auto *Found = find(Names, Spelling); Found != Names.end())
        Matches.try_emplace(&Global, *Found);
  }
}

bool NamedFunctions::emitList() const {
  constexpr StringLiteral List = "ot.intercepts";
  if (Names.empty() || M.getNamedGlobal(List))
    return false;
  Constant *Bytes = ConstantDataArray::getString(
      M.getContext(), join(Names, StringRef("\0", 1)));
  emitRetained(M, Bytes, List, OT_INTERCEPT_SECTION)->setAlignment(Align(1));
  return true;
}
