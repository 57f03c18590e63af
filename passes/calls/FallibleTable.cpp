#include "calls/FallibleTable.h"

#include "llvm/ADT/StringMap.h"

#include <cstdint>

using namespace llvm;
using namespace overthrow;

namespace {

enum class RowId : std::uint8_t {
#define OT_FALLIBLE(Id, Name, Types, Result, Errno, CallKind, Stream) Id,
#include "overthrow/fallible.def"
};

} // namespace

static FallibleCall describe(RowId Id, unsigned SkipMask) {
  static constexpr struct {
    StringLiteral Name, Types, CallKind;
  } Rows[] = {
#define OT_FALLIBLE(Id, Name, Types, Result, Errno, CallKind, Stream)          \
  {Name, Types, #CallKind},
#include "overthrow/fallible.def"
  };
  const int Index = static_cast<int>(Id);
  const auto &Row = Rows[Index];
  return {Index, Row.Name, Row.Types,
          Row.CallKind == "Reads" || Row.CallKind == "Writes", SkipMask};
}

const FallibleCall *overthrow::findFallibleCall(StringRef Symbol) {
  static const StringMap<FallibleCall> Index = {
#define OT_FALLIBLE(Id, Name, Types, Result, Errno, CallKind, Stream)          \
  OT_FALLIBLE_ALIAS(Id, Name, 0)
#define OT_FALLIBLE_ALIAS(Id, Symbol, SkipMask)                                \
  {Symbol, describe(RowId::Id, SkipMask)},
#include "overthrow/fallible.def"
  };
  const auto Found = Index.find(Symbol);
  return Found == Index.end() ? nullptr : &Found->second;
}
