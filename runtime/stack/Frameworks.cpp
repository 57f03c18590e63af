#include "stack/Frameworks.h"

#include "core/Site.h"
#include "core/Storage.h"
#include "overthrow/internal/origins.h"
#include "platform/Modules.h"
#include "stack/Contexts.h"

#include <algorithm>
#include <cstdio>
#include <cstring>

namespace __ot {

namespace {

struct KnownFunction {
  Range Code;
  /// Otherwise it is the C++ library's, which works for whoever calls it.
  bool IsFrameworks;
};

} // namespace

/// Sorted by address. It is filled before the first test.
static Array<KnownFunction> Functions;

static char Qualifier[80];

void spareNamespace(const char *Namespace) {
  snprintf(Qualifier, sizeof Qualifier, "%s::", Namespace);
  char Scope[80];
  snprintf(Scope, sizeof Scope, "%zu%s", strlen(Namespace), Namespace);
  auto Learn = [&](const char *Symbol, Range Code) {
    // Some projects write their tests inside the framework's namespace.
    if (strncmp(Symbol, "_Z", 2) != 0 ||
        origin::is(origin::Test, origin::Symbol, Symbol))
      return;
    const char *Name = Symbol + 2 + strspn(Symbol + 2, "NKZ");
    bool IsFrameworks = strncmp(Name, Scope, strlen(Scope)) == 0;
    if ((IsFrameworks || origin::is(origin::CxxLibrary, origin::Scope, Name)) &&
        !Functions.push({Code, IsFrameworks}))
      Process.LostTrack = true;
  };
  noticeModuleChanges();
  visitModules([&](const Module &Each) {
    if (Each.Role == ModuleRole::Executable || Each.Role == ModuleRole::Other)
      visitFunctions(Each, Learn);
  });
  std::sort(Functions.begin(), Functions.end(),
            [](const KnownFunction &A, const KnownFunction &B) {
              return A.Code.Begin < B.Code.Begin;
            });
}

/// A site knows its function even where that was inlined into the framework's.
static bool isUsersSite(const char *Site) {
  const char *Function = functionOf(Site).data();
  return *Function && !origin::is(origin::CxxLibrary, origin::File, Site) &&
         (!strstr(Function, Qualifier) ||
          origin::is(origin::Test, origin::Function, Function));
}

bool isFrameworksCall(const char *Site, const uintptr_t *Stack,
                      unsigned Depth) {
  if (!Functions.size() || isUsersSite(Site))
    return false;
  for (unsigned I = 0; I < Depth; ++I) {
    const Module *Home = findModule(Stack[I] - 1);
    if (Home && Home->Role != ModuleRole::Executable &&
        Home->Role != ModuleRole::Other)
      continue;
    const KnownFunction *After = std::partition_point(
        Functions.begin(), Functions.end(),
        [&](const KnownFunction &Each) { return Each.Code.Begin < Stack[I]; });
    if (After == Functions.begin() || !After[-1].Code.contains(Stack[I] - 1))
      return false;
    if (After[-1].IsFrameworks)
      return true;
  }
  return false;
}

} // namespace __ot
