#include "shim/Shim.h"

#include "platform/Streams.h"

#include <cstdlib>
#include <cstring>
#include <cwchar>
#include <malloc.h>
#include <sys/mman.h>
#include <unistd.h>

using __ot::hasRuntime;

const char OT_ABI_SYMBOL = OT_ABI_VERSION;
char __ot_watching;

__attribute__((constructor(101))) static void meetRuntime() {
  if (!hasRuntime())
    return;
  if (__ot_hooks.AbiVersion != OT_ABI_VERSION ||
      __ot_hooks.Size < sizeof __ot_hooks) {
    dprintf(STDERR_FILENO,
            "overthrow: a shared library was built for ABI version %d with %zu "
            "bytes of hooks, but the program has version %u with %u; build "
            "both with the same Overthrow\n",
            OT_ABI_VERSION, sizeof __ot_hooks, __ot_hooks.AbiVersion,
            __ot_hooks.Size);
    _exit(2);
  }
  __ot_hooks.RegisterModule(&OT_ABI_SYMBOL);
  __ot_watching = 1;
}

#define OT_SKIP_SPECIAL
#define OT_FORWARDED(Result, Name, Parameters, Arguments, Plain)               \
  Result __ot_##Name Parameters {                                              \
    return hasRuntime() ? __ot_hooks.Name Arguments : (Plain);                 \
  }
#include "hooks/Forwarded.def"

int __ot_asprintf(char **Result, const char *Format, ot_site Site, ...) {
  va_list Arguments;
  va_start(Arguments, Site);
  int Length = __ot_vasprintf(Result, Format, Arguments, Site);
  va_end(Arguments);
  return Length;
}

int __ot_asprintf_chk(char **Result, int Level, const char *Format,
                      ot_site Site, ...) {
  va_list Arguments;
  va_start(Arguments, Site);
  int Length = __ot_vasprintf_chk(Result, Level, Format, Arguments, Site);
  va_end(Arguments);
  return Length;
}

void *__ot_mremap(void *Address, size_t OldSize, size_t Size, int Flags,
                  ot_site Site, ...) {
  va_list Arguments;
  va_start(Arguments, Site);
  void *Wanted = Flags & MREMAP_FIXED ? va_arg(Arguments, void *) : nullptr;
  va_end(Arguments);
  return hasRuntime()
             ? __ot_hooks.mremap(Address, OldSize, Size, Flags, Site, Wanted)
             : mremap(Address, OldSize, Size, Flags, Wanted);
}

void __ot_exit(int Status, ot_site Site) {
  if (hasRuntime())
    __ot_hooks.exit(Status, Site);
  exit(Status);
}

void __ot_exit_now(int Status, ot_site Site) {
  if (hasRuntime())
    __ot_hooks.exit_now(Status, Site);
  _exit(Status);
}
