#include "calls/FallibleTable.h"

#include "calls/CallTable.h"
#include "overthrow/fallible.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace overthrow;

using __ot::FallibleId;

static FallibleCall describe(FallibleId Id, unsigned SkipMask) {
  static constexpr StringLiteral Types[] = {
#define OT_FALLIBLE(Id, Name, Types, Result, Errno, CallKind, Stream) Types,
#include "overthrow/fallible.def"
  };
  const int Index = static_cast<int>(Id);
  const auto &Row = __ot::FallibleCalls[Index];
  return {Index, Row.Name, Types[Index], Row.transfers(), SkipMask};
}

const FallibleCall *overthrow::findFallibleCall(const Module &M,
                                                StringRef Symbol) {
  static const StringMap<FallibleCall> Index = {
#define OT_FALLIBLE(Id, Name, Types, Result, Errno, CallKind, Stream)          \
  OT_FALLIBLE_ALIAS(Id, Name, 0)
#define OT_FALLIBLE_ALIAS(Id, Symbol, SkipMask)                                \
  {Symbol, describe(FallibleId::Id, SkipMask)},
#include "overthrow/fallible.def"
  };
  static const StringMap<FallibleCall> OfWindows = {
#define OT_FALLIBLE_WINDOWS_ALIAS(Id, Symbol)                                  \
  {Symbol, describe(FallibleId::Id, 0)},
#include "overthrow/fallible.def"
  };
  if (const auto Found = Index.find(Symbol); Found != Index.end())
    return &Found->second;
  const auto Found = OfWindows.find(Symbol);
  return Found != OfWindows.end() && Triple(M.getTargetTriple()).isOSWindows()
             ? &Found->second
             : nullptr;
}
