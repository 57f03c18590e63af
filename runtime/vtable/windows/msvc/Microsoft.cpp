// The word before a vtable points to a complete object locator. That and all
// that it leads to refer to one another by offsets from their image's start.
#include "vtable/Abi.h"

#include "platform/Modules.h"
#include "platform/Probing.h"

#include <cstdio>
#include <cstring>

namespace __ot {

namespace {

struct Locator {
  uint32_t Version, Offset, ConstructorOffset, Type, Hierarchy, Self;
};

/// It lists the class itself and each of its bases, direct or not. Every entry
/// leads to a record that begins with that class's type descriptor.
struct Hierarchy {
  uint32_t Version, Flags, Count, Classes;
};

} // namespace

/// Returns the start of the image, or zero if there is no locator.
static uintptr_t readLocator(uintptr_t Address, Locator &Found) {
  const Module *Home = findModule(Address);
  return Home && readValue(Address, Found) && Found.Version == 1 &&
                 Home->Bias + Found.Self == Address
             ? Home->Bias
             : 0;
}

/// A descriptor has two words and a dot before the mangled name.
static bool readName(uintptr_t Descriptor, ClassName &Name) {
  return readClassName(Descriptor + 2 * sizeof(void *) + 1, Name);
}

static DynamicType typeOf(uintptr_t Table) {
  DynamicType Type;
  Locator Found;
  uintptr_t Image = readValue(Table - sizeof Table, Type.Descriptor)
                        ? readLocator(Type.Descriptor, Found)
                        : 0;
  if (Image && readName(Image + Found.Type, Type.Name)) {
    Type.State = TypeInfoState::Valid;
    Type.Offset = Found.Offset;
    return Type;
  }
  // With -fno-rtti nothing marks a vtable, so it looks like one of C's.
  Type = {};
  if (mayBeComTable(Table))
    Type.State = TypeInfoState::Omitted;
  return Type;
}

static bool isUnrelated(const DynamicType &Type, const char *Class) {
  constexpr uint32_t MaxClasses = 4096;
  Locator Found;
  Hierarchy All;
  uintptr_t Image = readLocator(Type.Descriptor, Found);
  if (!Image || !readValue(Image + Found.Hierarchy, All) ||
      All.Count > MaxClasses)
    return false;
  for (size_t I = 0; I < All.Count; ++I) {
    uint32_t Record, Descriptor;
    if (ClassName Name;
        !readValue(Image + All.Classes + I * sizeof Record, Record) ||
        !readValue(Image + Record, Descriptor) ||
        !readName(Image + Descriptor, Name) ||
        strncmp(Name, Class, sizeof Name - 1) == 0)
      return false;
  }
  return true;
}

static void spellClass(const char *Class, char *Text, size_t Room) {
  char Dotted[sizeof(ClassName) + 1];
  snprintf(Dotted, sizeof Dotted, ".%s", Class);
  demangle(Dotted, Text, Room);
}

// Virtual bases have a table of their own, which begins at its pointer.
const CxxAbi MicrosoftAbi = {0, typeOf, isUnrelated, spellClass};

} // namespace __ot
