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

static BlockSlot blockOf(const VirtualCall &Info) {
  if (isDormant())
    return {};
  size_t Offset;
  BlockSlot Around = findBlockAround(Info.Object, Offset);
  return Around.isEmpty() ? findBlock(reinterpret_cast<void *>(Info.Object))
                          : Around;
}

static void report(const VirtualCall &Info, Problem Found) {
  BlockSlot Block = blockOf(Info);
  // The table still lists a block whose memory may have found another use.
  if (Block.state() == BlockState::Held ||
      (Block.state() == BlockState::Freed && Found.IsFatal))
    Found = {"on a freed object", true, protocol::Violation::UseAfterFree};
  else if (Block.state() == BlockState::Freed)
    Block = {};
  char Summary[1200];
  bool IsTyped = Info.StaticType[0];
  snprintf(Summary, sizeof Summary, "a virtual call %s%s%s%s", Found.Text,
           IsTyped ? " (static type " : "",
           IsTyped ? ClassText(Info.StaticType).text() : "",
           IsTyped ? ")" : "");
  reportViolation({Found.What, Summary, Info.Caller, Info.Site, Block},
                  Found.IsFatal);
}

void reportUnreadableObject(const VirtualCall &Info) {
  // A base or a member of a null object has a small address.
  constexpr uintptr_t NearNull = 64 << 10;
  if (Info.Object < NearNull)
    report(Info, {"on a null object", true, protocol::Violation::NullPointer});
  else if (patternOf(Info.Object) == Pattern::Freed)
    report(Info, {"through a pointer that was read from freed memory", true,
                  protocol::Violation::UseAfterFree});
  else if (patternOf(Info.Object) == Pattern::Fresh)
    report(Info, {"through a pointer that was never set"});
  else
    report(Info, {"on an object in unreadable memory"});
}

static Problem findFatalProblem(const VirtualCall &Info) {
  if (patternOf(Info.Table) == Pattern::Freed)
    return {"on a freed object", true, protocol::Violation::UseAfterFree};
  if (patternOf(Info.Table) == Pattern::Fresh)
    return {"on an object with no vtable: it was never constructed"};
  if (!Info.Table)
    return {"on an object with no vtable: its vtable pointer is null"};
  bool HasSlot = Info.Slot != VirtualCall::NoSlot;
  uintptr_t Target;
  if (!readSlot(Info.Table, HasSlot ? Info.Slot : programsAbi().SlotOfBases,
                Target))
    return {"on an object with no vtable: its vtable pointer is wild"};
  if (HasSlot && !mayBeCode(Target))
    return {"to a target that is not code"};
  return {};
}

static Problem findProblem(const VirtualCall &Info, char *Text, size_t Room) {
  ConfinementBypass Bypass;
  Problem Fatal = findFatalProblem(Info);
  // The check at the call itself can say more, and would say this again.
  if (Info.Slot == VirtualCall::NoSlot)
    return Fatal;
  const CxxAbi &Abi = programsAbi();
  DynamicType Type = Abi.TypeOf(Info.Table);
  if (Info.StaticType[0] && Abi.IsUnrelated(Type, Info.StaticType)) {
    snprintf(Text, Room, "on an object of the unrelated type %s",
             ClassText(Type.Name).text());
    return {Text, Fatal.Text != nullptr};
  }
  if (Fatal.Text)
    return Fatal;
  if (!findModule(Info.Table))
    return {"through a foreign vtable, which is in no loaded module", false};
  if (Type.State == TypeInfoState::Foreign && !mayBeComTable(Info.Table))
    return {"through a vtable with no valid type information", false};
  return {};
}

bool checkTable(const VirtualCall &Info) {
  char Text[600];
  Problem Found = findProblem(Info, Text, sizeof Text);
  if (Found.Text)
    report(Info, Found);
  return !Found.Text;
}

} // namespace __ot
