#include "calls/WatchTable.h"

#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace overthrow;

const WatchedCall *overthrow::findWatchedCall(StringRef Symbol) {
  static constexpr WatchedCall Rows[] = {
#define OT_WATCH(Id, Name, Effect, Types)                                      \
  {WatchId::Id, WatchEffect::Effect, Types},
#include "overthrow/watched.def"
  };
  static const StringMap<const WatchedCall *> Index = {
#define OT_WATCH(Id, Name, Effect, Types) OT_WATCH_ALIAS(Id, Name)
#define OT_WATCH_ALIAS(Id, Symbol)                                             \
  {Symbol, &Rows[static_cast<size_t>(WatchId::Id)]},
#include "overthrow/watched.def"
  };
  return Index.lookup(Symbol);
}

SmallVector<unsigned, 3> WatchedCall::hookArguments() const {
  SmallVector<unsigned, 3> Places;
  for (unsigned I = 0; I != Types.size(); ++I)
    if (StringRef("IP!").contains(Types[I]))
      Places.push_back(I);
  if (Places.empty())
    Places.push_back(0);
  return Places;
}

bool WatchedCall::returnsPointer() const {
  return Effect == WatchEffect::OpensStream ||
         Effect == WatchEffect::OpensFolder;
}
