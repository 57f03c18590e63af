#include "stack/OperatorNew.h"

#include "overthrow/hash.h"
#include "platform/Modules.h"
#include "support/Cache.h"

#include <cstring>

namespace __ot {

/// Each word is a return address, shifted left, and the answer in its low bit.
static Cache<4096> Answers;

static bool isOperatorNewCode(const Module &Home, uintptr_t Pc) {
  std::atomic<uint64_t> &Slot = Answers.slot(mixHash(0, Pc));
  if (uint64_t Known = Slot; Known >> 1 == Pc)
    return Known & 1;
  bool Found = false;
  visitFunctions(Home, [&](const char *Symbol, Range Code) {
    Found |= Code.contains(Pc - 1) &&
             (!strncmp(Symbol, "_Znwm", 5) || !strncmp(Symbol, "_Znam", 5));
  });
  Slot = Pc << 1 | Found;
  Answers.noteInsertion();
  return Found;
}

bool isInsideOperatorNew(const uintptr_t *Stack, unsigned Depth) {
  const Module *Home = findModule(Stack[0] - 1), *User = Home;
  for (unsigned I = 1;
       I < Depth && User && User->Role == ModuleRole::CxxLibrary; ++I)
    User = findModule(Stack[I] - 1);
  return User && User->Instrumented && isOperatorNewCode(*Home, Stack[0]);
}

void forgetOperatorsNew() { Answers.clear(); }

} // namespace __ot
