// The list behind Modules.h, for the platforms that fill it.
#ifndef OT_CORE_MODULELIST_H
#define OT_CORE_MODULELIST_H

#include "core/Mutex.h"
#include "platform/Modules.h"

namespace __ot {

/// Held by whoever changes the list.
extern OT_HIDDEN Mutex ModulesMutex;
extern OT_HIDDEN std::atomic<Module *> Newest;

const char *fileName(const char *Path);
/// Takes one with its path, addresses and role, and fills in the rest. Its key
/// comes from `Identity`, or else from the path.
void listModule(Module &Added, uint64_t Identity = 0);

/// Demangles a C++ symbol. A C name such as `Pi` would pass for a type's.
void demangleSymbol(const char *Symbol, char *Name, size_t Room);

void visitModuleMutexes(MutexVisitor Visit);

} // namespace __ot

#endif
