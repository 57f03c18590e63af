// Functions that some C libraries lack, or spell differently. The shim has them
// too. One that the system lacks fails as the real one would.
#ifndef OT_PLATFORM_LIBC_H
#define OT_PLATFORM_LIBC_H

#include "support/FunctionRef.h"

#include <cstdarg>
#include <cstddef>
#include <cstdint>
#include <cstdio>

namespace __ot {

/// Null in a program that has more rights than its caller.
const char *trustedVariable(const char *Name);

/// Turns the tool's number for that errno into this system's. Returns false if
/// it has none.
bool renumberError(const char *Name, int &Number);

/// malloc_usable_size, memalign and reallocarray.
size_t usableSize(void *Block);
void *allocateAligned(size_t Alignment, size_t Size);
void *reallocateArray(void *Block, size_t Count, size_t Size);

/// Windows' _recalloc.
void *reallocateZeroed(void *Block, size_t Count, size_t Size,
                       FunctionRef<void *(size_t Total)> Move);

/// vasprintf, with the checks of _FORTIFY_SOURCE where there are any.
int formatFortified(char **Result, int Level, const char *Format,
                    va_list Arguments);

/// sbrk and brk.
void *shiftBreak(intptr_t Increment);
int setBreak(void *End);

/// mmap and munmap.
void *mapPages(void *Address, size_t Size, int Protection, int Flags,
               int Descriptor, int64_t Offset);
int unmapPages(void *Address, size_t Size);

/// mremap's last argument, or null if the flags say that there is none.
void *remapTarget(int Flags, va_list Rest);
void *remapPages(void *Address, size_t OldSize, size_t Size, int Flags,
                 void *Target);

} // namespace __ot

#endif
