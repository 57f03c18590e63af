#include "checks/Violations.h"

#include "checks/Incidents.h"
#include "stack/Places.h"
#include "stack/Printing.h"
#include "support/Errno.h"
#include "support/Print.h"

#include <cstdio>
#include <cstdlib>

namespace __ot {

static bool isFirstAt(uintptr_t Pc) {
  constexpr size_t Room = 1024;
  static std::atomic<uintptr_t> Seen[Room];
  for (size_t I = 0; I < Room; ++I) {
    uintptr_t Known = 0;
    if (Seen[(Pc + I) % Room].compare_exchange_strong(Known, Pc))
      return true;
    if (Known == Pc)
      break;
  }
  return false;
}

static void printEvent(const char *Verb, uint32_t Id) {
  if (!Id)
    return;
  const Context &Where = contextById(Id);
  printLine("  the block was %s by %s in %s", Verb, callName(Where.Call),
            PlaceName(Where).text());
  printStack(Where);
}

void printFault(Kind What, const char *Summary, const Frame *Caller,
                ot_site Site, const BlockSlot &Block) {
  printLine("overthrow: %s: %s", kindName(What), Summary);
  if (Site)
    printLine("  in %s", PlaceName(Site).text());
  if (Caller)
    printStack(*Caller);
  if (Block.isEmpty())
    return;
  if (Block.state() != BlockState::Live)
    printEvent("freed", Block.releaser());
  printEvent("allocated", Block.label().Context);
}

static void record(const Violation &Found, bool Aborts) {
  uint64_t Incident = nextIncident();
  if (!Incident)
    return;
  char Text[4096];
  snprintf(Text, sizeof Text, "%.1500s\n%.1000s\n%.1500s", Found.Site,
           Found.Summary, Found.Declaration ? Found.Declaration : "");
  appendRecord(protocol::ViolationFacts{Incident, Found.What, Aborts},
               CapturedPlace(Found.Caller, Text));
  recordHistory(Incident, Found.Block);
}

static void print(const Violation &Found) {
  static constexpr Kind Kinds[] = {
      Kind::HeapBufferOverflow, Kind::StackBufferOverflow, Kind::UseAfterFree,
      Kind::Crash, Kind::Crash};
  printFault(Kinds[static_cast<size_t>(Found.What)], Found.Summary,
             &Found.Caller, Found.Site, Found.Block);
  if (Found.Declaration)
    printLine("  it is declared in %s", PlaceName(Found.Declaration).text());
}

void reportViolation(const Violation &Found, bool Aborts) {
  ErrnoSaver SavedErrno;
  if (isFirstAt(Found.Caller.Pc) || Aborts)
    Process.Supervised ? record(Found, Aborts) : print(Found);
  if (Aborts)
    abort();
}

} // namespace __ot
