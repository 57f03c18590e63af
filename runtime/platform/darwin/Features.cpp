// The linker leaves no symbol undefined without -U, so each feature's global is
// zero unless an object, which comes earlier in the link, defines it.
#include "support/Compiler.h"

extern "C" {
#define OT_FEATURE(Id, Flag, Global, Help)                                     \
  extern OT_WEAK OT_HIDDEN const char Global = 0;
#include "overthrow/features.def"
}
