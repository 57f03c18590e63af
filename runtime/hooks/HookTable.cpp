#include "hooks/HookTable.h"

#include "channel/Channel.h"
#include "core/State.h"
#include "options/Features.h"
#include "platform/Modules.h"
#include "stack/Contexts.h"

namespace __ot {

static void registerModule(const void *Address) {
  isWatching();
  RecursionGuard InRuntime;
  noticeModuleChanges();
  Module *Found = findModule(reinterpret_cast<uintptr_t>(Address));
  if (!Found)
    return;
  Found->Instrumented = true;
  if (Process.Supervised) {
    Found->Announced = false;
    announceModule(*Found);
  }
}

bool isProcessRuntime() { return __ot_hooks.RegisterModule == registerModule; }

} // namespace __ot

void __ot_add_features(uint32_t Features, ot_extent **Table, uintptr_t *Mask) {
  __ot::RecursionGuard InRuntime;
  __ot::turnOn({Features});
  *Table = __ot_bounds_table;
  *Mask = __ot_bounds_mask;
}

// Weak, so that the compiler expects another copy to take its place. On
// Windows none can.
#ifndef _WIN32
#pragma weak __ot_hooks
#endif
extern "C" const __ot::HookTable __ot_hooks = {
    OT_ABI_VERSION,
    sizeof __ot_hooks,
    __ot::registerModule,
    __ot::RuntimeSteps,
#define OT_FORWARDED(Result, Name, Parameters, Arguments, Plain) __ot_##Name,
#include "hooks/Forwarded.def"
};
