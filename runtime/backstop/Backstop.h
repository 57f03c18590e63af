// The weak definitions through which the runtime sees what other libraries
// allocate and free.
#ifndef OT_BACKSTOP_BACKSTOP_H
#define OT_BACKSTOP_BACKSTOP_H

#include "core/Call.h"
#include "overthrow/protocol.h"
#include "platform/Allocator.h"

namespace __ot {

/// The definition that the runtime's own hides, or null.
void *findNextDefinition(const char *Symbol);

/// Finds out whether other libraries' calls reach the backstop. If not, tries a
/// sanitizer's callbacks.
protocol::Backstop probeBackstop();

/// Returns false if the program has no sanitizer with an allocator.
bool keepAccountsThroughSanitizer();
/// Adds callbacks to the sanitizer's allocator; false likewise.
bool listenToSanitizer(void (*Allocated)(const volatile void *, size_t),
                       void (*Released)(const volatile void *));
/// A failed operator new skips the callbacks after the runtime's, which then
/// see only its release. This moves the runtime's behind those added so far.
void failAfterOtherListeners();
/// Only in C++ programs. Returns whether the block came from operator new and
/// is accounted for; throws if that call is to fail.
bool failSanitizersNew(Call Info, void *Block);

/// Hides a function's address from the compiler, which would otherwise assume
/// that two symbols never have the same one.
template <typename Function> void *addressOf(Function *Named) {
  void *volatile Address = reinterpret_cast<void *>(Named);
  return Address;
}

} // namespace __ot

// The backstop under names that no other definition can take.
extern "C" {
#define OT_BACKSTOP(Result, Name, Parameters)                                  \
  OT_HIDDEN Result __ot_backstop_##Name Parameters noexcept;
#include "overthrow/backstop.def"
}

#endif
