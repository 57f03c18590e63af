#ifndef OT_STACK_OPERATORNEW_H
#define OT_STACK_OPERATORNEW_H

#include "platform/Modules.h"

namespace __ot {

/// Whether this is the stack of a call to malloc by an operator new that has
/// gone past the backstop's, on behalf of an instrumented module. A C program
/// has no operators, and a module may keep its own to itself. Thread-safe.
bool isInsideOperatorNew(const uintptr_t *Stack, unsigned Depth);
/// Reads now what a failure would need, rather than in each copy.
void findOperatorsNew(const Module &Home);

} // namespace __ot

#endif
