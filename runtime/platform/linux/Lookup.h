#ifndef OT_PLATFORM_LINUX_LOOKUP_H
#define OT_PLATFORM_LINUX_LOOKUP_H

#include <dlfcn.h>

namespace __ot {

/// dlsym, leaving no error behind. The record of one would be a block that the
/// accounts never saw, and the C library would go on using it.
inline void *lookUpSymbol(void *Scope, const char *Name) {
  void *Found = dlsym(Scope, Name);
  // The first call takes the message, and the second frees the record.
  while (!Found && dlerror()) {
  }
  return Found;
}

} // namespace __ot

#endif
