#include "backstop/CxxCalls.h"

#include "backstop/CxxProxy.h"
#include "core/State.h"
#include "platform/Modules.h"
#include "platform/linux/Imports.h"
#include "platform/linux/Lookup.h"
#include "stack/Unwinder.h"

#include <cstdio>
#include <pthread.h>
#include <sys/uio.h>
#include <unistd.h>

namespace __ot {

bool isForInstrumentedCode(Frame At) {
  if (!isWatching())
    return false;
  RecursionGuard InRuntime;
  const Module *Home;
  while ((Home = findModule(At.Pc - 1)) && Home->Role == ModuleRole::CxxLibrary)
    if (!stepOut(At))
      return false;
  return Home && Home->Instrumented;
}

namespace {

/// The pointer only gives the type. A reference to the function itself could
/// lead to the program's mock of it.
template <FallibleId Id, typename Result, typename... Parameters>
void *proxyFor(const char *Symbol, Result (*)(Parameters...)) {
  using Chosen = Proxy<Id, Result, Parameters...>;
  Chosen::Next = reinterpret_cast<decltype(Chosen::Next)>(
      lookUpSymbol(RTLD_DEFAULT, Symbol));
  return Chosen::Next ? reinterpret_cast<void *>(Chosen::call) : nullptr;
}

void *findProxy(const char *Symbol) {
#define OT_PROXY(Id, Name, Function)                                           \
  if (strcmp(Symbol, Name) == 0)                                               \
    return proxyFor<FallibleId::Id>(Name, decltype(&(Function)){});
  OT_PROXY(Fopen, "fopen", fopen)
  OT_PROXY(Fopen, "fopen64", fopen)
  OT_PROXY(Fclose, "fclose", fclose)
  OT_PROXY(Read, "read", read)
  OT_PROXY(Write, "write", write)
  OT_PROXY(Writev, "writev", writev)
  OT_PROXY(Fread, "fread", fread)
  OT_PROXY(Fwrite, "fwrite", fwrite)
  OT_PROXY(Putc, "putc", putc)
  OT_PROXY(Fflush, "fflush", fflush)
  OT_PROXY(PthreadCreate, "pthread_create", pthread_create)
#undef OT_PROXY
  return nullptr;
}

} // namespace

void interceptCxxLibrary() {
  visitModules([](Module &Each) {
    if (Each.Role == ModuleRole::CxxLibrary)
      redirectImports(Each, findProxy);
  });
}

} // namespace __ot
