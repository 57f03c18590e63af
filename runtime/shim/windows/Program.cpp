// Finds the runtime among the executable's exports.
#define OVERTHROWER_API OT_HIDDEN
#define OT_SCOPE_API OT_HIDDEN
#define OT_GUARANTEE_API OT_HIDDEN
#include "shim/Shim.h"

#include "overthrow/guarantee/abi.h"
#include "overthrow/scope.h"
#include "overthrower.h"
#include "platform/windows/Win32.h"

#include <atomic>

using namespace __ot;

template <typename Symbol> static Symbol *fromProgram(const char *Name) {
  DWORD Error = GetLastError();
  auto *Found = exported<Symbol>(GetModuleHandleW(nullptr), Name);
  SetLastError(Error);
  return Found;
}

const HookTable &__ot::programsHooks() {
  static const HookTable None{};
  static std::atomic<const HookTable *> Known;
  if (OT_UNLIKELY(!Known)) {
    const HookTable *Found = fromProgram<HookTable>("__ot_hooks");
    Known = Found ? Found : &None;
  }
  return *Known;
}

// NOLINTBEGIN(bugprone-macro-parentheses): these are definitions
#define OT_FORWARD(Result, Name, Parameters, Arguments)                        \
  Result Name Parameters {                                                     \
    auto *Programs = fromProgram<decltype(Name)>(#Name);                       \
    return Programs ? Programs Arguments : Result();                           \
  }
// NOLINTEND(bugprone-macro-parentheses)

OT_FORWARD(void, activateOverthrower, (), ())
OT_FORWARD(unsigned, deactivateOverthrower, (), ())
OT_FORWARD(void, pauseOverthrower, (unsigned Count), (Count))
OT_FORWARD(void, resumeOverthrower, (), ())
OT_FORWARD(void, ot_begin_test, (const char *Name), (Name))
OT_FORWARD(void, ot_end_test, (int Failed), (Failed))
OT_FORWARD(void, ot_leave_test, (int Failed), (Failed))
OT_FORWARD(void, ot_spare_namespace, (const char *Name), (Name))
OT_FORWARD(int, ot_explore_guarantee,
           (const ot_guarantee *Subject, ot_guarantee_result *Result),
           (Subject, Result))
