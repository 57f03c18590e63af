#include "core/ModuleList.h"

#include "overthrow/hash.h"
#include "overthrow/records.h"

#include <cstdio>
#include <cstring>

namespace __ot {

Mutex ModulesMutex;
std::atomic<Module *> Newest;

const char *fileName(const char *Path) {
  const char *Slash = strrchr(Path, '/');
  return Slash ? Slash + 1 : Path;
}

void listModule(Module &Added, uint64_t Identity) {
  const char *Name = fileName(Added.Path);
  if (!Identity)
    Identity = hashBytes(Added.Path, strlen(Added.Path));
  Added.Key = Identity >> protocol::OffsetBits | 1;
  Added.NameHash = hashBytes(Name, strlen(Name));
  Added.Instrumented = Added.Role == ModuleRole::Executable;
  Added.Loaded = true;
  Added.Next = Newest;
  Newest = &Added;
}

Module *findModule(uintptr_t Address) {
  for (Module *Known = Newest; Known; Known = Known->Next)
    if (Known->Span.contains(Address) && Known->Loaded)
      return Known;
  return nullptr;
}

Module *findModuleByKey(uint64_t Key) {
  for (Module *Known = Newest; Known; Known = Known->Next)
    if (Known->Key == Key)
      return Known;
  return nullptr;
}

void visitModules(FunctionRef<void(Module &)> Visit) {
  for (Module *Known = Newest; Known; Known = Known->Next)
    if (Known->Loaded)
      Visit(*Known);
}

void demangleSymbol(const char *Symbol, char *Name, size_t Room) {
  if (strncmp(Symbol, "_Z", 2) == 0 || Symbol[0] == '?')
    demangle(Symbol, Name, Room);
  else
    snprintf(Name, Room, "%s", Symbol);
}

void visitModuleMutexes(MutexVisitor Visit) { Visit(ModulesMutex); }

} // namespace __ot
