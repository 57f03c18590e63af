#include "stack/OperatorNew.h"

#include "core/GrowOnlyTable.h"

#include <algorithm>
#include <cstring>
#include <iterator>

namespace __ot {

namespace {

/// A module has one for each form, with and without an array.
struct Operators {
  const Module *Home;
  Range Code[16];
};

GrowOnlyTable<Operators, 16> ByModule;

} // namespace

static const Operators *operatorsOf(const Module &Home) {
  auto Find = [&](Operators &Found) {
    Found.Home = &Home;
    size_t Count = 0;
    visitFunctions(Home, [&](const char *Symbol, Range Code) {
      if ((!strncmp(Symbol, "_Znw", 4) || !strncmp(Symbol, "_Zna", 4)) &&
          Count < std::size(Found.Code))
        Found.Code[Count++] = Code;
    });
  };
  bool IsNew = false;
  return ByModule.findOrAdd(
      Home.Key, [&](const Operators &Each) { return Each.Home == &Home; }, Find,
      IsNew);
}

void findOperatorsNew(const Module &Home) {
  if (Home.Role == ModuleRole::CxxLibrary)
    operatorsOf(Home);
}

bool isInsideOperatorNew(const uintptr_t *Stack, unsigned Depth) {
  const Module *Home = findModule(Stack[0] - 1), *User = Home;
  for (unsigned I = 1;
       I < Depth && User && User->Role == ModuleRole::CxxLibrary; ++I)
    User = findModule(Stack[I] - 1);
  const Operators *Own =
      User && User->Instrumented ? operatorsOf(*Home) : nullptr;
  return Own &&
         std::any_of(std::begin(Own->Code), std::end(Own->Code),
                     [&](Range Code) { return Code.contains(Stack[0] - 1); });
}

} // namespace __ot
