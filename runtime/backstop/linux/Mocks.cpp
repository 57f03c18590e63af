// Finds the mocks that the program has linked with --wrap. That flag redirects
// this file's references too, which is how it tells.
#include "backstop/Backstop.h"
#include "backstop/linux/Link.h"

#include <cstdlib>
#include <cstring>
#include <cwchar>
#include <malloc.h>

// NOLINTBEGIN(readability-identifier-naming): libc's and the linker's names
extern "C" {
#define OT_BACKSTOP(Result, Name, Parameters)                                  \
  OT_WEAK OT_HIDDEN Result __wrap_##Name Parameters;
#include "overthrow/backstop.def"
OT_WEAK OT_EXPORT void __wrap_reallocarray();
OT_WEAK OT_EXPORT void __wrap_strdup();
OT_WEAK OT_EXPORT void __wrap_strndup();
OT_WEAK OT_EXPORT void __wrap_wcsdup();
extern OT_HIDDEN const char __executable_start[], _etext[];
// A static program's own allocator may lack some, and needs none of these.
#pragma weak reallocarray
#pragma weak strdup
#pragma weak strndup
#pragma weak wcsdup
#pragma weak posix_memalign
#pragma weak aligned_alloc
#pragma weak memalign
#pragma weak valloc
}
// NOLINTEND(readability-identifier-naming)

namespace __ot {

bool HasMocks;

static void *Mocks[static_cast<size_t>(CallId::Wcsdup) + 1];
static bool MocksBackstop;

static void note(CallId Id, void *Linked, void *Wrap, void *Backstop) {
  if (!Wrap || Linked != Wrap || Wrap == Backstop)
    return;
  Mocks[static_cast<size_t>(Id)] = Wrap;
  HasMocks = true;
  MocksBackstop |= Backstop != nullptr;
}

void findMocks() {
#define OT_NOTE(Id, Name, Backstop)                                            \
  note(CallId::Id, addressOf(Name), addressOf(__wrap_##Name), Backstop)
#define OT_NOTE_BACKSTOP(Id, Name)                                             \
  OT_NOTE(Id, Name, addressOf(__ot_backstop_##Name))
  OT_NOTE_BACKSTOP(Malloc, malloc);
  OT_NOTE_BACKSTOP(Calloc, calloc);
  OT_NOTE_BACKSTOP(Realloc, realloc);
  OT_NOTE_BACKSTOP(Free, free);
  OT_NOTE_BACKSTOP(PosixMemalign, posix_memalign);
  OT_NOTE_BACKSTOP(AlignedAlloc, aligned_alloc);
  OT_NOTE_BACKSTOP(Memalign, memalign);
  OT_NOTE_BACKSTOP(Valloc, valloc);
  OT_NOTE(Reallocarray, reallocarray, nullptr);
  OT_NOTE(Strdup, strdup, nullptr);
  OT_NOTE(Strndup, strndup, nullptr);
  OT_NOTE(Wcsdup, wcsdup, nullptr);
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
