// What the vtable module does at a call. Needs a RecursionGuard.
#ifndef OT_VTABLE_VIRTUALCALL_H
#define OT_VTABLE_VIRTUALCALL_H

#include "core/Call.h"

namespace __ot {

struct VirtualCall {
  /// The program is only about to look up a virtual base.
  static constexpr size_t NoSlot = SIZE_MAX;

  uintptr_t Object;
  size_t Slot;
  /// Mangled, or empty.
  const char *StaticType;
  ot_site Site;
  Frame Caller;
  uintptr_t Table = 0;
};

/// Sets `Table`. Returns false if the object cannot be read.
bool readTable(VirtualCall &Info);

/// These report what is wrong, and abort if the call could only crash. The
/// second returns whether all is well.
void reportUnreadableObject(const VirtualCall &Info);
bool checkTable(const VirtualCall &Info);

/// Prints nothing for a pair of types that it has printed before.
void dumpTable(const VirtualCall &Info);
void logCall(const VirtualCall &Info);

/// A class's name for people, or "unknown".
class ClassText {
public:
  explicit ClassText(const char *Mangled);
  const char *text() const { return Text; }

private:
  char Text[512] = "unknown";
};

} // namespace __ot

#endif
