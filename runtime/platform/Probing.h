// Questions about addresses that may be wild. Thread-safe.
#ifndef OT_PLATFORM_PROBING_H
#define OT_PLATFORM_PROBING_H

#include <cstdint>

namespace __ot {

/// Whether an address that was readable once still is, as far as can be told
/// without a system call.
bool staysMapped(uintptr_t Address);
/// Errs towards yes outside modules, where code may have been generated. Slow.
bool mayBeCode(uintptr_t Address);
/// Whether it may be the vtable of a COM object that is written in C.
bool mayBeComTable(uintptr_t Address);

} // namespace __ot

#endif
