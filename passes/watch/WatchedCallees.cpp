#include "watch/WatchedCallees.h"

#include "calls/Callees.h"
#include "calls/VirtualCalls.h"
#include "calls/WatchTable.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/IR/Function.h"
#include "llvm/IR/InstrTypes.h"

#include <algorithm>

using namespace llvm;
using namespace overthrow;

static bool fitsLetter(const Use &Argument, char Letter) {
  return StringRef("w?!").contains(Letter)
             ? Argument->getType()->isIntOrPtrTy()
             : fitsParameter(Argument, toLower(Letter));
}

static bool fitsArguments(const CallBase &Call, StringRef Letters) {
  if (Call.arg_size() < Letters.size() && !Letters.consume_back("?"))
    Letters.consume_back("!");
  return std::equal(Call.arg_begin(), Call.arg_end(), Letters.begin(),
                    Letters.end(), fitsLetter);
}

static bool fitsSignature(const CallBase &Call, const WatchedCall &Row) {
  const Type *Result = Call.getType();
  const bool MayBeUnnumbered = Row.Effect == WatchEffect::LocksOpaque ||
                               Row.Effect == WatchEffect::UnlocksOther ||
                               Row.Id == WatchId::LibcxxLock ||
                               Row.Id == WatchId::LibcxxUnlock;
  return (Row.returnsPointer()
              ? Result->isPointerTy()
              : Result->isIntegerTy(32) ||
                    (MayBeUnnumbered &&
                     (Result->isVoidTy() || Result->isIntegerTy(1)))) &&
         fitsArguments(Call, Row.Types);
}

static bool mayPointTo(CallBase &Call, ArrayRef<const char *> Symbols) {
  return Call.isIndirectCall() && !Call.isMustTailCall() &&
         isOrdinaryCall(Call) && !matchVirtualCall(Call) &&
         any_of(Symbols, [&](const char *Symbol) {
           return fitsSignature(Call, *findWatchedCall(Symbol));
         });
}

bool overthrow::mayOpenThroughPointer(CallBase &Call) {
  return mayPointTo(Call, {"open", "openat", "socket", "fopen", "fdopen"});
}

bool overthrow::mayCloseThroughPointer(CallBase &Call) {
  return mayPointTo(Call, {"close", "fclose"});
}

const WatchedCall *overthrow::identifyWatchedCall(const CallBase &Call) {
  const auto *Callee =
      dyn_cast<Function>(Call.getCalledOperand()->stripPointerCasts());
  if (!Callee || !Callee->isDeclarationForLinker())
    return nullptr;
  const WatchedCall *Row = findWatchedCall(sourceName(*Callee));
  return Row && isOrdinaryCall(Call) && fitsSignature(Call, *Row) ? Row
                                                                  : nullptr;
}
