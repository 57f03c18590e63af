// The C++ library is linked into each module and shares its imports, so its
// calls are told by the names of the functions that make them.
#include "backstop/CxxCalls.h"

#include "backstop/CxxProxy.h"
#include "core/State.h"
#include "overthrow/hash.h"
#include "overthrow/internal/origins.h"
#include "platform/Modules.h"
#include "platform/windows/Win32.h"
#include "stack/TestCode.h"
#include "support/Cache.h"
#include "support/Errno.h"

#include <cstdio>
#include <io.h>

namespace __ot {

static bool isLibrarysCode(uintptr_t Pc) {
  const Module *Home = findModule(Pc - 1);
  char Name[256];
  // What the pass has compiled has its own hooks.
  return Home && !isMarked(Pc) &&
         findFunctionName(*Home, Pc - 1 - Home->Bias, Name, sizeof Name) &&
         origin::is(origin::CxxLibrary, origin::Function, Name);
}

bool isForInstrumentedCode(Frame Caller) {
  if (!isWatching())
    return false;
  // Each word has an address, and the answer in its lowest bit.
  static Cache<4096> Answers;
  std::atomic<uint64_t> &Slot = Answers.slot(mixHash(0, Caller.Pc));
  uint64_t Word = Slot;
  if (Word >> 1 != Caller.Pc) {
    RecursionGuard InRuntime;
    ErrnoSaver SavedErrno;
    Slot = Word = Caller.Pc << 1 | isLibrarysCode(Caller.Pc);
    Answers.noteInsertion();
  }
  return Word & 1;
}

/// The pointer only gives the type.
template <FallibleId Id, typename Result, typename... Parameters>
static void redirect(HMODULE Importer, const char *Name,
                     Result (*)(Parameters...)) {
  using Chosen = Proxy<Id, Result, Parameters...>;
  Chosen::Next = exported<Result(Parameters...)>(cLibrary(), Name);
  if (Chosen::Next)
    redirectImport(Importer, Name, reinterpret_cast<void *>(Chosen::call));
}

void interceptCxxLibrary() {
  visitModules([](Module &Each) {
    if (!Each.Instrumented)
      return;
    auto *Image = reinterpret_cast<HMODULE>(Each.Bias);
#define OT_PROXY(Id, Function)                                                 \
  redirect<FallibleId::Id>(Image, #Function, decltype(&(Function)){});
    OT_PROXY(Fopen, fopen)
    OT_PROXY(Fclose, fclose)
    OT_PROXY(Read, _read)
    OT_PROXY(Write, _write)
    OT_PROXY(Fread, fread)
    OT_PROXY(Fwrite, fwrite)
    OT_PROXY(Putc, putc)
    OT_PROXY(Fflush, fflush)
#undef OT_PROXY
  });
}

} // namespace __ot
