// The wrappers ask for the mock of each hooked function that a link wraps, but
// a program with no use for the function need not have one. Only then is this
// member of the archive linked.
#include "support/Compiler.h"

// NOLINTBEGIN(readability-identifier-naming): the linker's names
extern "C" {
OT_EXPORT void __ot_absent_mock() { __builtin_trap(); }
#define OT_MOCKABLE(Id, Symbol)                                                \
  OT_WEAK OT_HIDDEN void __wrap_##Symbol()                                     \
      __attribute__((alias("__ot_absent_mock")));
#include "overthrow/mockable.def"
}
// NOLINTEND(readability-identifier-naming)
