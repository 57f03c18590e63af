#ifndef OVERTHROW_PASSES_CALLS_WATCHTABLE_H
#define OVERTHROW_PASSES_CALLS_WATCHTABLE_H

// The pass's view of watched.def.

#include "overthrow/calls.h"

#include "llvm/ADT/StringRef.h"

#include <cstdint>

namespace overthrow {

enum class WatchId : std::uint8_t {
#define OT_WATCH(Id, Name, Effect, Types) Id,
#include "overthrow/watched.def"
};

using WatchEffect = __ot::Effect;

struct WatchedCall {
  WatchId Id;
  WatchEffect Effect;
  llvm::StringRef Types;

  /// After a release, another thread could take the resource and report first.
  bool isHookedBefore() const;

  bool returnsPointer() const;

  unsigned hookArgument() const { return Id == WatchId::Socketpair ? 3 : 0; }
};

/// The row for \p Symbol, or null.
const WatchedCall *findWatchedCall(llvm::StringRef Symbol);

} // namespace overthrow

#endif
