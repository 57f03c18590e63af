// How a C++ ABI lays out vtables and type information. No function here trusts
// an address. Needs a RecursionGuard and a ConfinementBypass.
#ifndef OT_VTABLE_ABI_H
#define OT_VTABLE_ABI_H

#include "platform/Aliases.h"
#include "platform/Memory.h"

#include <cstddef>
#include <cstdint>

namespace __ot {

enum class TypeInfoState : uint8_t {
  Valid,
  /// As -fno-rtti leaves it.
  Omitted,
  /// What stands in its place describes no class.
  Foreign
};

using ClassName = char[512];

struct DynamicType {
  TypeInfoState State = TypeInfoState::Foreign;
  uintptr_t Descriptor = 0;
  /// How far into the whole object the part with this vtable lies.
  ptrdiff_t Offset = 0;
  /// Mangled, and perhaps cut short. Empty unless valid.
  ClassName Name = "";
};

/// `Table` is always the address that an object holds. Another ABI is another
/// instance of this.
struct CxxAbi {
  /// A slot that exists in any table that leads to a virtual base.
  size_t SlotOfBases;
  DynamicType (*TypeOf)(uintptr_t Table);
  /// True only if it is certain that `Type` neither is nor derives from the
  /// class with that mangled name.
  bool (*IsUnrelated)(const DynamicType &Type, const char *Class);
  /// Spells a class's mangled name for people.
  void (*SpellClass)(const char *Class, char *Text, size_t Room);
};

extern const CxxAbi ItaniumAbi, MicrosoftAbi;

inline const CxxAbi &programsAbi() {
  return OT_MANGLED(ItaniumAbi, MicrosoftAbi);
}

// These return false if the memory cannot be read.
template <typename T> bool readValue(uintptr_t Address, T &Value) {
  return copySafely(&Value, Address, sizeof Value);
}
inline bool readSlot(uintptr_t Table, size_t Slot, uintptr_t &Target) {
  return readValue(Table + Slot * sizeof Target, Target);
}
bool readClassName(uintptr_t Address, ClassName &Name);

} // namespace __ot

#endif
