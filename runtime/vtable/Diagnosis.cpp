#include "vtable/VirtualCall.h"

#include "checks/Violations.h"
#include "core/State.h"
#include "heap/Poison.h"
#include "platform/Copying.h"
#include "platform/Modules.h"
#include "platform/Probing.h"
#include "vtable/Abi.h"

#include <cstdio>

namespace __ot {

using protocol::Pattern;

namespace {

struct Problem {
  /// Ends the sentence "a virtual call ...". Null if all is well.
  const char *Text = nullptr;
  bool IsFatal = true;
  protocol::Violation What = protocol::Violation::BadCall;
};

} // namespace

static BlockSlot blockOf(const VirtualCall &Made) {
  if (isDormant())
    return {};
  size_t Offset;
  BlockSlot Around = findBlockAround(Made.Object, Offset);
  return Around.isEmpty() ? findBlock(reinterpret_cast<void *>(Made.Object))
                          : Around;
}

static void report(const VirtualCall &Made, Problem Found) {
  BlockSlot Block = blockOf(Made);
  // The table still lists a block whose memory may have found another use.
  if (Block.state() == BlockState::Held ||
      (Block.state() == BlockState::Freed && Found.IsFatal))
    Found = {"on a freed object", true, protocol::Violation::UseAfterFree};
  else if (Block.state() == BlockState::Freed)
    Block = {};
  char Summary[1200];
  bool IsTyped = Made.StaticType[0];
  snprintf(Summary, sizeof Summary, "a virtual call %s%s%s%s", Found.Text,
           IsTyped ? " (static type " : "",
           IsTyped ? ClassText(Made.StaticType).text() : "",
           IsTyped ? ")" : "");
  reportViolation({Found.What, Summary, Made.Caller, Made.Site, Block},
                  Found.IsFatal);
}

void reportUnreadableObject(const VirtualCall &Made) {
  // A base or a member of a null object has a small address.
  constexpr uintptr_t NearNull = 64 << 10;
  if (Made.Object < NearNull)
    report(Made, {"on a null object", true, protocol::Violation::NullPointer});
  else if (patternOf(Made.Object) == Pattern::Freed)
    report(Made, {"through a pointer that was read from freed memory", true,
                  protocol::Violation::UseAfterFree});
  else if (patternOf(Made.Object) == Pattern::Fresh)
    report(Made, {"through a pointer that was never set"});
  else
    report(Made, {"on an object in unreadable memory"});
}

static Problem findFatalProblem(const VirtualCall &Made) {
  if (patternOf(Made.Table) == Pattern::Freed)
    return {"on a freed object", true, protocol::Violation::UseAfterFree};
  if (patternOf(Made.Table) == Pattern::Fresh)
    return {"on an object with no vtable: it was never constructed"};
  if (!Made.Table)
    return {"on an object with no vtable: its vtable pointer is null"};
  bool HasSlot = Made.Slot != VirtualCall::NoSlot;
  uintptr_t Target;
  // A class with virtual bases and no methods has nothing from slot 0 on.
  if (!programsAbi().ReadSlot(Made.Table, HasSlot ? Made.Slot : -1, Target))
    return {"on an object with no vtable: its vtable pointer is wild"};
  if (HasSlot && !mayBeCode(Target))
    return {"to a target that is not code"};
  return {};
}

static Problem findProblem(const VirtualCall &Made, char *Text, size_t Room) {
  Unconfined Own;
  Problem Fatal = findFatalProblem(Made);
  // The check at the call itself can say more, and would say this again.
  if (Made.Slot == VirtualCall::NoSlot)
    return Fatal;
  const CxxAbi &Abi = programsAbi();
  DynamicType Type = Abi.TypeOf(Made.Table);
  if (Made.StaticType[0] && Abi.IsUnrelated(Type, Made.StaticType)) {
    snprintf(Text, Room, "on an object of the unrelated type %s",
             ClassText(Type.Name).text());
    return {Text, Fatal.Text != nullptr};
  }
  if (Fatal.Text)
    return Fatal;
  if (!findModule(Made.Table))
    return {"through a foreign vtable, which is in no loaded module", false};
  if (Type.State == TypeInfoState::Foreign)
    return {"through a vtable with no valid type information", false};
  return {};
}

bool checkTable(const VirtualCall &Made) {
  char Text[600];
  Problem Found = findProblem(Made, Text, sizeof Text);
  if (Found.Text)
    report(Made, Found);
  return !Found.Text;
}

} // namespace __ot
