// Only links that wrap the malloc family ask for this member of the archive.
#include "support/Compiler.h"

// NOLINTNEXTLINE(readability-identifier-naming): the wrappers' name
extern "C" OT_EXPORT const char __ot_requires_static_backstop = 1;
