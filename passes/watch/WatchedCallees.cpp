#include "watch/WatchedCallees.h"

#include "calls/Callees.h"
#include "calls/WatchTable.h"

#include "llvm/IR/Function.h"
#include "llvm/IR/InstrTypes.h"

#include <algorithm>

using namespace llvm;
using namespace overthrow;

static bool fitsSignature(const CallBase &Call, const WatchedCall &Row) {
  StringRef Letters = Row.Types;
  if (Call.arg_size() < Letters.size())
    Letters.consume_back("?");
  const Type *Result = Call.getType();
  return (Row.returnsPointer() ? Result->isPointerTy()
                               : Result->isIntegerTy(32)) &&
         std::equal(Call.arg_begin(), Call.arg_end(), Letters.begin(),
                    Letters.end(), fitsParameter);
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
