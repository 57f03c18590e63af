// Finds the mocks that the program has linked with --wrap. Only that flag gives
// a meaning to a function's __real_ name.
#include "backstop/Backstop.h"
#include "backstop/linux/Link.h"
#include "platform/linux/Musl.h"

// NOLINTBEGIN(readability-identifier-naming): the linker's names
extern "C" {
#define OT_MOCKABLE(Id, Symbol)                                                \
  OT_WEAK OT_EXPORT void __wrap_##Symbol();                                    \
  OT_WEAK OT_EXPORT void __real_##Symbol();
#define OT_BACKSTOP(Result, Name, Parameters) OT_MOCKABLE(, Name)
#include "overthrow/backstop.def"
#include "overthrow/mockable.def"
OT_WEAK OT_EXPORT void __ot_absent_mock();
extern OT_HIDDEN const char __executable_start[], _etext[];
}
// NOLINTEND(readability-identifier-naming)

namespace __ot {

bool HasMocks;

static void *Mocks[static_cast<size_t>(CallId::ExitNow) + 1];
static bool MocksBackstop;

/// `Own` is what the runtime defines where the program has no mock.
static bool note(CallId Id, void *Wrap, void *Wrapped, void *Own) {
  // With musl, the runtime wraps exit for itself.
  if (!Wrap || !Wrapped || Wrap == Own || (IsMusl && Id == CallId::Exit))
    return false;
  Mocks[static_cast<size_t>(Id)] = Wrap;
  return HasMocks = true;
}

void findMocks() {
#define OT_NOTE(Id, Symbol, Own)                                               \
  note(CallId::Id, addressOf(__wrap_##Symbol), addressOf(__real_##Symbol),     \
       addressOf(Own))
#define OT_NOTE_BACKSTOP(Id, Name)                                             \
  MocksBackstop |= OT_NOTE(Id, Name, __ot_backstop_##Name)
  OT_NOTE_BACKSTOP(Malloc, malloc);
  OT_NOTE_BACKSTOP(Calloc, calloc);
  OT_NOTE_BACKSTOP(Realloc, realloc);
  OT_NOTE_BACKSTOP(Free, free);
  OT_NOTE_BACKSTOP(PosixMemalign, posix_memalign);
  OT_NOTE_BACKSTOP(AlignedAlloc, aligned_alloc);
  OT_NOTE_BACKSTOP(Memalign, memalign);
  OT_NOTE_BACKSTOP(Valloc, valloc);
#define OT_MOCKABLE(Id, Symbol) OT_NOTE(Id, Symbol, __ot_absent_mock);
#include "overthrow/mockable.def"
}

bool hasMockOfBackstop() { return MocksBackstop; }

void *findMock(CallId Id, uintptr_t Caller) {
  // The flag does not reach into shared libraries.
  bool IsInExecutable =
      Caller >= reinterpret_cast<uintptr_t>(__executable_start) &&
      Caller <= reinterpret_cast<uintptr_t>(_etext);
  return IsInExecutable ? Mocks[static_cast<size_t>(Id)] : nullptr;
}

} // namespace __ot
