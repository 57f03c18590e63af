// Type information is read as plain memory and compared by name, so it needs
// no C++ library, and each shared library may have its own copy.
#include "vtable/Abi.h"

#include "platform/Modules.h"

#include <cstring>

namespace __ot {

namespace {

struct VTablePrefix {
  ptrdiff_t OffsetToTop;
  uintptr_t TypeInfo;
};

struct TypeInfo {
  uintptr_t Table, Name;
};

/// These follow a TypeInfo of the shape ManyBases.
struct BaseList {
  uint32_t Flags, Count;
};
struct BaseEntry {
  uintptr_t TypeInfo;
  long OffsetAndFlags;
};

enum class Shape { NoClass, NoBase, OneBase, ManyBases };

} // namespace

static bool readPrefix(uintptr_t Table, VTablePrefix &Prefix) {
  return readValue(Table - sizeof Prefix, Prefix);
}

static bool readName(uintptr_t Descriptor, ClassName &Name) {
  TypeInfo Info;
  if (!readValue(Descriptor, Info) || !readClassName(Info.Name, Name))
    return false;
  // GCC's mark for internal linkage.
  if (Name[0] == '*')
    memmove(Name, Name + 1, sizeof Name - 1);
  return true;
}

/// A type_info is an object too, and its own dynamic type gives its layout.
static uintptr_t kindOf(uintptr_t Descriptor) {
  TypeInfo Info;
  VTablePrefix Prefix;
  return readValue(Descriptor, Info) && readPrefix(Info.Table, Prefix)
             ? Prefix.TypeInfo
             : 0;
}

static Shape standardShape(uintptr_t Kind) {
  ClassName Name;
  if (!readName(Kind, Name))
    return Shape::NoClass;
  if (strcmp(Name, "N10__cxxabiv117__class_type_infoE") == 0)
    return Shape::NoBase;
  if (strcmp(Name, "N10__cxxabiv120__si_class_type_infoE") == 0)
    return Shape::OneBase;
  if (strcmp(Name, "N10__cxxabiv121__vmi_class_type_infoE") == 0)
    return Shape::ManyBases;
  return Shape::NoClass;
}

static Shape shapeOf(uintptr_t Descriptor) {
  uintptr_t Kind = kindOf(Descriptor);
  if (Shape Standard = standardShape(Kind); Standard != Shape::NoClass)
    return Standard;
  // libstdc++ derives a kind of its own, for ios_base::failure.
  Shape OfKind = standardShape(kindOf(Kind));
  uintptr_t FirstBase = Kind + sizeof(TypeInfo) +
                        (OfKind == Shape::ManyBases ? sizeof(BaseList) : 0);
  bool HasBase = OfKind == Shape::OneBase || OfKind == Shape::ManyBases;
  return HasBase && readValue(FirstBase, Kind) ? standardShape(Kind)
                                               : Shape::NoClass;
}

/// Also true of a hierarchy that is unreadable, or too large to be real.
static bool mayDeriveFrom(uintptr_t Descriptor, const char *Class,
                          unsigned &ClassesLeft) {
  if (!ClassesLeft)
    return true;
  --ClassesLeft;
  if (ClassName Name;
      !readName(Descriptor, Name) || strncmp(Name, Class, sizeof Name - 2) == 0)
    return true;
  uintptr_t Rest = Descriptor + sizeof(TypeInfo);
  switch (shapeOf(Descriptor)) {
  case Shape::NoClass:
    return true;
  case Shape::NoBase:
    return false;
  case Shape::OneBase:
    return !readValue(Rest, Rest) || mayDeriveFrom(Rest, Class, ClassesLeft);
  case Shape::ManyBases:
    break;
  }
  BaseList Bases;
  if (!readValue(Rest, Bases))
    return true;
  for (size_t I = 0; I < Bases.Count; ++I)
    if (BaseEntry Base;
        !readValue(Rest + sizeof Bases + I * sizeof Base, Base) ||
        mayDeriveFrom(Base.TypeInfo, Class, ClassesLeft))
      return true;
  return false;
}

static bool isUnrelated(const DynamicType &Type, const char *Class) {
  unsigned ClassesLeft = 256;
  return Type.State == TypeInfoState::Valid &&
         !mayDeriveFrom(Type.Descriptor, Class, ClassesLeft);
}

static DynamicType typeOf(uintptr_t Table) {
  DynamicType Type;
  VTablePrefix Prefix;
  if (!readPrefix(Table, Prefix))
    return Type;
  Type.Descriptor = Prefix.TypeInfo;
  Type.Offset = -static_cast<uintptr_t>(Prefix.OffsetToTop);
  if (!Prefix.TypeInfo)
    Type.State = TypeInfoState::Omitted;
  else if (shapeOf(Prefix.TypeInfo) != Shape::NoClass &&
           readName(Prefix.TypeInfo, Type.Name))
    Type.State = TypeInfoState::Valid;
  return Type;
}

// A class with virtual bases and no methods has nothing from slot 0 on.
const CxxAbi ItaniumAbi = {SIZE_MAX, typeOf, isUnrelated, demangle};

} // namespace __ot
