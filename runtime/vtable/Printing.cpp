#include "vtable/VirtualCall.h"

#include "core/Storage.h"
#include "overthrow/hash.h"
#include "platform/Modules.h"
#include "stack/Printing.h"
#include "support/Print.h"
#include "vtable/Abi.h"
#include "vtable/KeySet.h"

#include <cinttypes>
#include <cstdio>

namespace __ot {

using Text = char[640];

ClassText::ClassText(const char *Mangled) {
  if (Mangled[0])
    programsAbi().SpellClass(Mangled, Text, sizeof Text);
}

static void nameTarget(uintptr_t Target, Text &Name) {
  const Module *Owner = findModule(Target);
  if (!Owner)
    snprintf(Name, sizeof Name, "0x%" PRIxPTR, Target);
  else if (!findFunctionName(*Owner, Target - Owner->Bias, Name, sizeof Name))
    snprintf(Name, sizeof Name, "%.500s+0x%" PRIxPTR, Owner->Path,
             Target - Owner->Bias);
}

/// The span is empty if the table has no symbol.
static Range nameTable(uintptr_t Table, Text &Name) {
  Range Span;
  Name[0] = '\0';
  if (const Module *Owner = findModule(Table))
    findVariableName(*Owner, Table - Owner->Bias, Name, sizeof Name, Span);
  return Span;
}

static uint64_t hashOf(const char *Name) {
  return hashBytes(Name, strlen(Name));
}

/// A vtable does not say how long it is, but what follows it is not code.
static void printSlots(const VirtualCall &Info, Range Symbol) {
  constexpr size_t MaxSlots = 1024;
  for (size_t Slot = 0; Slot < MaxSlots; ++Slot) {
    uintptr_t Target;
    if ((Symbol.End && !Symbol.contains(Info.Table + Slot * sizeof Target)) ||
        !readSlot(Info.Table, Slot, Target) ||
        (Slot > Info.Slot && !isModuleCode(Target)))
      return;
    Text Name;
    nameTarget(Target, Name);
    printLine("  %c [%zu] %s", Slot == Info.Slot ? '>' : ' ', Slot, Name);
  }
}

void dumpTable(const VirtualCall &Info) {
  static KeySet Dumped;
  DynamicType Type = programsAbi().TypeOf(Info.Table);
  // Classes with internal linkage may share a name, but not a descriptor.
  bool HasOwnName = Type.Name[0] && !strstr(Type.Name, "_GLOBAL__N");
  if (!Dumped.add(keyOf(hashOf(Info.StaticType), Type.Offset,
                        HasOwnName ? hashOf(Type.Name) : Info.Table)))
    return;
  printLine("overthrow: vtable: static type %s, dynamic type %s",
            ClassText(Info.StaticType).text(), ClassText(Type.Name).text());
  printLine("  first used in %s", PlaceName(Info.Site).text());
  Text Name;
  Range Symbol = nameTable(Info.Table, Name);
  if (Name[0])
    printLine("  it is part of the %s", Name);
  if (Type.State != TypeInfoState::Valid)
    printLine("  it has no %stype information",
              Type.State == TypeInfoState::Foreign ? "valid " : "");
  if (Type.State != TypeInfoState::Foreign && Type.Offset)
    printLine("  for the base at offset %td", Type.Offset);
  printSlots(Info, Symbol);
}

static void describeCall(const VirtualCall &Info, char *Line, size_t Room) {
  Text Name = "an unreadable slot";
  if (uintptr_t Target; readSlot(Info.Table, Info.Slot, Target))
    nameTarget(Target, Name);
  snprintf(Line, Room, "%s (slot %zu, static type %s, dynamic type %s)", Name,
           Info.Slot, ClassText(Info.StaticType).text(),
           ClassText(programsAbi().TypeOf(Info.Table).Name).text());
}

void logCall(const VirtualCall &Info) {
  static KeySet Described;
  const Module *Owner = findModule(Info.Table);
  uint64_t Key = keyOf(Info.Table, Info.Slot, Info.StaticType, Owner);
  const KeySet::Entry *Known = Described.find(Key);
  const char *Description = Known ? Known->Text.load() : nullptr;
  char Line[1800];
  if (!Description) {
    describeCall(Info, Line, sizeof Line);
    Description = Line;
    if (KeySet::Entry *Added = Owner ? Described.add(Key) : nullptr)
      Added->Text = copyForever(Line);
  }
  printLine("overthrow: vcall: %s on 0x%" PRIxPTR " in %s", Description,
            Info.Object, PlaceName(Info.Site).text());
}

} // namespace __ot
