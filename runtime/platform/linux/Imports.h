// Changes where a loaded module's calls of other modules' functions go.
#ifndef OT_PLATFORM_LINUX_IMPORTS_H
#define OT_PLATFORM_LINUX_IMPORTS_H

#include "platform/Modules.h"

namespace __ot {

/// `Replace` is given the name of each C function that the module imports, and
/// returns the address to call in its place, or null. Takes the loader's lock.
void redirectImports(const Module &Importer, void *(*Replace)(const char *));

} // namespace __ot

#endif
