#include "shim/Shim.h"

#include "options/BuiltFeatures.h"
#include "platform/Libc.h"
#include "support/System.h"

#include <cstdlib>
#include <cstring>
#include <cwchar>
#ifdef _WIN32
#include "platform/windows/Win32.h"
#endif

using __ot::hasRuntime;
using __ot::programsHooks;

const char OT_ABI_SYMBOL = OT_ABI_VERSION;
char __ot_watching;
static ot_extent NothingKnown;
ot_extent *__ot_bounds_table = &NothingKnown;
uintptr_t __ot_bounds_mask;

__attribute__((constructor(101))) static void connectToRuntime() {
  if (!hasRuntime())
    return;
  // The allocation hooks alone also work with the first release's table.
  __ot::FeatureSet Built = __ot::builtFeatures();
  Built.set(__ot::Feature::Alloc, true);
  size_t Needed = Built.isDefault() ? offsetof(__ot::HookTable, add_features)
                                    : sizeof(__ot::HookTable);
  if (programsHooks().AbiVersion != OT_ABI_VERSION ||
      programsHooks().Size < Needed) {
    fprintf(stderr,
            "overthrow: a shared library was built for ABI version %d with %zu "
            "bytes of hooks, but the program has version %u with %u; build "
            "both with the same Overthrow\n",
            OT_ABI_VERSION, Needed, programsHooks().AbiVersion,
            programsHooks().Size);
    __ot::exitAtOnce(2);
  }
  programsHooks().RegisterModule(&OT_ABI_SYMBOL);
  __ot_watching = 1;
  if (programsHooks().Size > offsetof(__ot::HookTable, add_features))
    programsHooks().add_features(__ot::builtFeatures().Bits, &__ot_bounds_table,
                                 &__ot_bounds_mask);
}

#define OT_SKIP_SPECIAL
#define OT_FORWARDED(Result, Name, Parameters, Arguments, Plain)               \
  Result __ot_##Name Parameters {                                              \
    return hasRuntime() ? programsHooks().Name Arguments : (Plain);            \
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

void __ot_exit(int Status, ot_site Site) {
  if (hasRuntime())
    programsHooks().exit(Status, Site);
  exit(Status);
}

void __ot_exit_now(int Status, ot_site Site) {
  if (hasRuntime())
    programsHooks().exit_now(Status, Site);
  __ot::exitAtOnce(Status);
}
