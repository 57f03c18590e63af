#include "calls/FallibleTable.h"

#include "llvm/ADT/StringMap.h"

#include <cstdint>

using namespace llvm;
using namespace overthrow;

namespace {

enum class RowId : std::uint8_t {
#define OT_FALLIBLE(Id, Name, Types, Result, Errno, Conduct, Stream) Id,
#include "overthrow/fallible.def"
};

} // namespace

static FallibleCall describe(RowId Id, unsigned SkipMask) {
  static constexpr struct {
    StringLiteral Name, Types, Conduct;
  } Rows[] = {
#define OT_FALLIBLE(Id, Name, Types, Result, Errno, Conduct, Stream)           \
  {Name, Types, #Conduct},
#include "overthrow/fallible.def"
  };
  const int Index = static_cast<int>(Id);
  const auto &Row = Rows[Index];
  return {Index, Row.Name, Row.Types,
          Row.Conduct == "Reads" || Row.Conduct == "Writes", SkipMask};
}

const FallibleCall *overthrow::findFallibleCall(StringRef Symbol) {
  static const StringMap<FallibleCall> Index = {
#define OT_FALLIBLE(Id, Name, Types, Result, Errno, Conduct, Stream)           \
  OT_FALLIBLE_ALIAS(Id, Name, 0)
#define OT_FALLIBLE_ALIAS(Id, Symbol, SkipMask)                                \
  {Symbol, describe(RowId::Id, SkipMask)},
#include "overthrow/fallible.def"
  };
  const auto Found = Index.find(Symbol);
  return Found == Index.end() ? nullptr : &Found->second;
}
