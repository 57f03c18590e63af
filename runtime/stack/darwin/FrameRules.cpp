#include "stack/FrameRules.h"

#include <cstring>
#include <dlfcn.h>
#include <initializer_list>

namespace __ot {

// The ABI has every function keep a frame pointer, so no table is needed.
FunctionEntry readUnwindTables(const uint8_t *, uintptr_t Instruction) {
  Dl_info Found;
  if (!dladdr(reinterpret_cast<void *>(Instruction), &Found))
    return {};
  FunctionEntry Entry{reinterpret_cast<uintptr_t>(Found.dli_saddr),
                      {FrameRule::FramePointer, 16, -16, -8}};
  // A function of the program's may have one of these names too.
  if (strncmp(Found.dli_fname, "/usr/lib/", strlen("/usr/lib/")) != 0)
    return Entry;
  for (const char *Outermost :
       {"start", "thread_start", "start_wqthread", "_sigtramp"})
    if (Found.dli_sname && strcmp(Found.dli_sname, Outermost) == 0)
      Entry.Rule = {};
  return Entry;
}

} // namespace __ot
