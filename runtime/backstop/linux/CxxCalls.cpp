#include "backstop/CxxCalls.h"

#include "core/State.h"
#include "hooks/Intercept.h"
#include "platform/Modules.h"
#include "platform/linux/Imports.h"
#include "platform/linux/Lookup.h"
#include "stack/Unwinder.h"

#include <cstdio>
#include <optional>
#include <pthread.h>
#include <sys/uio.h>
#include <unistd.h>
#include <utility>

namespace __ot {
namespace {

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

constexpr std::optional<WatchId> watchOf(FallibleId Id) {
  switch (Id) {
  case FallibleId::Fopen:
    return WatchId::Fopen;
  case FallibleId::Fclose:
    return WatchId::Fclose;
  case FallibleId::PthreadCreate:
    return WatchId::PthreadCreate;
  default:
    return std::nullopt;
  }
}

/// Takes the place of one function in the library's table of imports.
template <FallibleId Id, typename Result, typename... Parameters> struct Proxy {
  static inline Result (*Next)(Parameters...);

  static Result call(Parameters... Values) {
    Frame Caller = OT_CALLER;
    if (!isForInstrumentedCode(Caller))
      return Next(Values...);
    static constexpr char Types[] = {
        'i', (std::is_pointer_v<Parameters> ? 'p' : 'i')..., '\0'};
    intptr_t Words[] = {(intptr_t)Values...}, Returned = 0;
    if (intercept(FallibleCalls[static_cast<unsigned>(Id)], Types, Words,
                  Returned, nullptr, Caller))
      return (Result)Returned;
    constexpr std::optional<WatchId> Watched = watchOf(Id);
    auto Watch = [&](bool IsAfter) {
      const intptr_t Ends[] = {Words[0], Words[sizeof...(Parameters) - 1]};
      if (Watched && releases(effectOf(watchedCall(*Watched))) != IsAfter)
        watch({watchedCall(*Watched), nullptr, 0, Caller}, Ends, Returned);
    };
    Watch(/*IsAfter=*/false);
    Returned =
        (intptr_t)forward(Words, std::index_sequence_for<Parameters...>());
    Watch(/*IsAfter=*/true);
    return (Result)Returned;
  }

  /// The size among the words may have been lowered.
  template <size_t... Place>
  static Result forward(const intptr_t *Words, std::index_sequence<Place...>) {
    return Next((Parameters)Words[Place]...);
  }
};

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
