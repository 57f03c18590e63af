// The codes of Windows' exceptions, which are also the statuses of the
// processes that they end.
#ifndef OVERTHROW_INTERNAL_EXCEPTION_CODES_H
#define OVERTHROW_INTERNAL_EXCEPTION_CODES_H

#include "overthrow/protocol.h"

namespace __ot::protocol {

struct KnownException {
  uint32_t Code;
  CrashSignal Signal;
  const char *Meaning;
};

inline constexpr uint32_t NoMemoryCode = 0xc0000017,
                          FastFailureCode = 0xc0000409;

/// Programs raise those that count as an abort, and the processor the others.
inline constexpr KnownException KnownExceptions[] = {
    {0x80000002, BadAccess, "misaligned data"},
    {0x80000003, Breakpoint, "a breakpoint"},
    {0xc0000005, BadAccess, "an access violation"},
    {0xc0000006, BadAccess, "a page cannot be read"},
    {0xc000000d, Abort, "an invalid parameter"},
    {NoMemoryCode, Abort, "no memory"},
    {0xc000001d, IllegalInstruction, "an illegal instruction"},
    {0xc0000094, BadArithmetic, "a division by zero"},
    {0xc0000095, BadArithmetic, "an integer overflow"},
    {0xc0000096, IllegalInstruction, "a privileged instruction"},
    {0xc00000fd, BadAccess, "a stack overflow"},
    {0xc0000374, Abort, "a corrupt heap"},
    {FastFailureCode, Abort, "a failed security check"},
    {0xc0000417, Abort, "an invalid parameter for the C library"}};

/// Null for any other code.
constexpr const KnownException *findException(uint32_t Code) {
  for (const KnownException &Each : KnownExceptions)
    if (Each.Code == Code)
      return &Each;
  return nullptr;
}

} // namespace __ot::protocol

#endif
