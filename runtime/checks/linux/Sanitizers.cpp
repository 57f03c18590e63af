#include "checks/Sanitizers.h"

#include "checks/Incidents.h"
#include "checks/References.h"
#include "stack/Contexts.h"
#include "stack/Places.h"

#include <cstdio>
#include <cstring>

// NOLINTBEGIN(readability-identifier-naming): the sanitizers' interface.
extern "C" {
OT_WEAK OT_EXPORT void __asan_set_error_report_callback(void (*)(const char *));
OT_WEAK OT_EXPORT void *__asan_get_report_address();
OT_WEAK OT_EXPORT size_t __asan_get_alloc_stack(void *, void **, size_t, int *);
OT_WEAK OT_EXPORT size_t __asan_get_free_stack(void *, void **, size_t, int *);
OT_WEAK OT_EXPORT void *__asan_get_current_fake_stack();
OT_WEAK OT_EXPORT void *__asan_addr_is_in_fake_stack(void *, void *, void **,
                                                     void **);
OT_WEAK OT_EXPORT void
__ubsan_get_current_report_data(const char **, const char **, const char **,
                                unsigned *, unsigned *, char **);
OT_EXPORT void __ubsan_on_report();
}
// NOLINTEND(readability-identifier-naming)

namespace __ot {

using protocol::Event;

static void recordAsanHistory(uint64_t Incident, Event What, uint32_t Origin,
                              decltype(&__asan_get_alloc_stack) Ask) {
  uintptr_t Stack[64];
  int Thread = 0;
  unsigned Depth = Ask(__asan_get_report_address(),
                       reinterpret_cast<void **>(Stack), 64, &Thread);
  // It gives addresses within the calls, not return addresses.
  for (unsigned I = 0; I < Depth; ++I)
    ++Stack[I];
  encodeFrames(Stack, Depth);
  if (Depth)
    appendRecord(protocol::HistoryFacts{Incident, What, 0, UnknownSize,
                                        contextById(Origin).Hash},
                 {Stack, Depth, nullptr});
}

static void onAsanReport(const char *Text) {
  RecursionGuard InRuntime;
  uint64_t Incident = nextIncident();
  if (!Incident)
    return;
  appendRecord(protocol::SanitizerFacts{Incident},
               CapturedPlace(OT_CALLER, Text));
  uint32_t Origin = originOfCountedObject(__asan_get_report_address());
  recordCountChanges(Origin);
  recordAsanHistory(Incident, Event::Allocated, Origin, __asan_get_alloc_stack);
  recordAsanHistory(Incident, Event::Freed, Origin, __asan_get_free_stack);
}

void relaySanitizerReports() {
  if (__asan_set_error_report_callback)
    __asan_set_error_report_callback(onAsanReport);
}

bool findFakeFrame(void *Word, void **Begin, void **End) {
  void *Stack =
      __asan_get_current_fake_stack ? __asan_get_current_fake_stack() : nullptr;
  return Stack && __asan_addr_is_in_fake_stack(Stack, Word, Begin, End);
}

} // namespace __ot

void __ubsan_on_report() {
  using namespace __ot;
  if (!isWatching() || !Process.Supervised || !__ubsan_get_current_report_data)
    return;
  RecursionGuard InRuntime;
  const char *Check, *Message, *File;
  unsigned Line, Column;
  char *Address;
  __ubsan_get_current_report_data(&Check, &Message, &File, &Line, &Column,
                                  &Address);
  char Text[512];
  snprintf(Text, sizeof Text, "UndefinedBehaviorSanitizer: %s\n%s", Check,
           Message);
  if (uint64_t Incident = nextIncident())
    appendRecord(protocol::SanitizerFacts{Incident},
                 CapturedPlace(OT_CALLER, Text));
}
