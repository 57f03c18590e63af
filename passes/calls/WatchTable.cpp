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

bool WatchedCall::isHookedBefore() const {
  return Effect == WatchEffect::ClosesDescriptor ||
         Effect == WatchEffect::ClosesStream ||
         Effect == WatchEffect::ClosesFolder || Effect == WatchEffect::Unlocks;
}

bool WatchedCall::returnsPointer() const {
  return Effect == WatchEffect::OpensStream ||
         Effect == WatchEffect::OpensFolder;
}
