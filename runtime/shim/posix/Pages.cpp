#include "shim/Shim.h"

#include "platform/Libc.h"

void *__ot_mremap(void *Address, size_t OldSize, size_t Size, int Flags,
                  ot_site Site, ...) {
  va_list Arguments;
  va_start(Arguments, Site);
  void *Wanted = __ot::remapTarget(Flags, Arguments);
  va_end(Arguments);
  return __ot::hasRuntime()
             ? __ot_hooks.mremap(Address, OldSize, Size, Flags, Site, Wanted)
             : __ot::remapPages(Address, OldSize, Size, Flags, Wanted);
}
