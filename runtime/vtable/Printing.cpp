#include "vtable/VirtualCall.h"

#include "core/Storage.h"
#include "overthrow/hash.h"
#include "platform/Modules.h"
#include "stack/Printing.h"
#include "support/Print.h"
#include "vtable/Abi.h"
#include "vtable/Memo.h"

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
static void printSlots(const VirtualCall &Made, Range Symbol) {
  constexpr size_t MaxSlots = 1024;
  for (size_t Slot = 0; Slot < MaxSlots; ++Slot) {
    uintptr_t Target;
    if ((Symbol.End && !Symbol.contains(Made.Table + Slot * sizeof Target)) ||
        !programsAbi().ReadSlot(Made.Table, Slot, Target) ||
        (Slot > Made.Slot && !isModuleCode(Target)))
      return;
    Text Name;
    nameTarget(Target, Name);
    printLine("  %c [%zu] %s", Slot == Made.Slot ? '>' : ' ', Slot, Name);
  }
}

void dumpTable(const VirtualCall &Made) {
  static Memo Dumped;
  DynamicType Type = programsAbi().TypeOf(Made.Table);
  // Classes with internal linkage may share a name, but not a descriptor.
  bool HasOwnName = Type.Name[0] && !strstr(Type.Name, "_GLOBAL__N");
  if (!Dumped.add(keyOf(hashOf(Made.StaticType), Type.Offset,
                        HasOwnName ? hashOf(Type.Name) : Made.Table)))
    return;
  printLine("overthrow: vtable: static type %s, dynamic type %s",
            ClassText(Made.StaticType).text(), ClassText(Type.Name).text());
  printLine("  first used in %s", PlaceName(Made.Site).text());
  Text Name;
  Range Symbol = nameTable(Made.Table, Name);
  if (Name[0])
    printLine("  it is part of the %s", Name);
  if (Type.State != TypeInfoState::Valid)
    printLine("  it has no %stype information",
              Type.State == TypeInfoState::Foreign ? "valid " : "");
  if (Type.State != TypeInfoState::Foreign && Type.Offset)
    printLine("  for the base at offset %td", Type.Offset);
  printSlots(Made, Symbol);
}

static void describeCall(const VirtualCall &Made, char *Line, size_t Room) {
  Text Name = "an unreadable slot";
  if (uintptr_t Target; programsAbi().ReadSlot(Made.Table, Made.Slot, Target))
    nameTarget(Target, Name);
  snprintf(Line, Room, "%s (slot %zu, static type %s, dynamic type %s)", Name,
           Made.Slot, ClassText(Made.StaticType).text(),
           ClassText(programsAbi().TypeOf(Made.Table).Name).text());
}

void logCall(const VirtualCall &Made) {
  static Memo Described;
  const Module *Owner = findModule(Made.Table);
  uint64_t Key = keyOf(Made.Table, Made.Slot, Made.StaticType, Owner);
  const Memo::Entry *Known = Described.find(Key);
  const char *Description = Known ? Known->Text.load() : nullptr;
  char Line[1800];
  if (!Description) {
    describeCall(Made, Line, sizeof Line);
    Description = Line;
    if (Memo::Entry *Added = Owner ? Described.add(Key) : nullptr)
      Added->Text = copyForever(Line);
  }
  printLine("overthrow: vcall: %s on 0x%" PRIxPTR " in %s", Description,
            Made.Object, PlaceName(Made.Site).text());
}

} // namespace __ot
