// The calls of POSIX that every system has in some spelling. The shim has them
// too.
#ifndef OT_SUPPORT_SYSTEM_H
#define OT_SUPPORT_SYSTEM_H

#include <cstddef>

namespace __ot {

constexpr int OutputDescriptor = 1, ErrorDescriptor = 2;

/// getpid, _exit and getcwd.
int processId();
[[noreturn]] void exitAtOnce(int Status);
bool findCurrentFolder(char *Path, size_t Room);

/// write, dup and close.
ptrdiff_t writeToDescriptor(int Descriptor, const void *Bytes, size_t Size);
int duplicateDescriptor(int Descriptor);
int closeDescriptor(int Descriptor);

} // namespace __ot

#endif
