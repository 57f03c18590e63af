// What a library finds in a program without the runtime. These cannot be left
// undefined without -U. They are weak and exported instead, so that the loader
// binds the library to the program's definitions if it has any.
#include "hooks/HookTable.h"

#include "overthrow/guarantee/abi.h"
#include "overthrow/scope.h"
#include "overthrower.h"

extern "C" OT_WEAK const __ot::HookTable __ot_hooks = {};

void activateOverthrower() {}
unsigned deactivateOverthrower() { return 0; }
void pauseOverthrower(unsigned) {}
void resumeOverthrower() {}

void ot_begin_test(const char *) {}
void ot_end_test(int) {}
void ot_leave_test(int) {}
void ot_spare_namespace(const char *) {}

int ot_explore_guarantee(const ot_guarantee *, ot_guarantee_result *) {
  return 0;
}
