// The address space, as the system lists it.
#ifndef OT_PLATFORM_WINDOWS_REGIONS_H
#define OT_PLATFORM_WINDOWS_REGIONS_H

#include "platform/Memory.h"
#include "platform/windows/Win32.h"
#include "support/Compiler.h"

namespace __ot {

/// The pages from an address on that are alike. Empty past the last address.
struct PageRun : MEMORY_BASIC_INFORMATION {
  explicit PageRun(uintptr_t Address);

  Range span() const {
    auto Begin = reinterpret_cast<uintptr_t>(BaseAddress);
    return {Begin, Begin + RegionSize};
  }
  bool allows(DWORD Kinds) const {
    return State == MEM_COMMIT && !(Protect & PAGE_GUARD) && (Protect & Kinds);
  }
  bool isReadable() const {
    return allows(0xff & ~(PAGE_NOACCESS | PAGE_EXECUTE));
  }
  bool isWritable() const {
    return allows(PAGE_READWRITE | PAGE_EXECUTE_READWRITE);
  }
  bool isExecutable() const { return allows(0xf0); }
};

/// The result of mapSparse.
extern OT_HIDDEN void *SparseTable;

/// Tells visitWritableMappings about the heaps and the stacks. A heap cannot be
/// walked once a thread that may hold its lock has been stopped.
bool listHeaps();
/// Brings the pointers that the windows hold into the scan's sight.
bool copyWindowData();
bool noteStack(uintptr_t Top);
/// Wine keeps a thread's stack, with its stale pointers, for a while after the
/// thread has ended. This has the caller's left out of scans then.
void rememberOwnStack();

} // namespace __ot

#endif
