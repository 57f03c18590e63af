// The list behind Modules.h, for the platforms that fill it.
#ifndef OT_PLATFORM_MODULELIST_H
#define OT_PLATFORM_MODULELIST_H

#include "platform/Modules.h"

namespace __ot {

/// Held by whoever changes the list.
extern OT_HIDDEN Mutex ModulesMutex;
extern OT_HIDDEN std::atomic<Module *> Newest;

const char *fileName(const char *Path);
/// Takes one with its path, addresses and role, and fills in the rest.
void listModule(Module &Added);

} // namespace __ot

#endif
