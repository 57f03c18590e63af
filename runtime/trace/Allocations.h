// The log of --ot-alloc-trace. Needs a RecursionGuard.
#ifndef OT_TRACE_ALLOCATIONS_H
#define OT_TRACE_ALLOCATIONS_H

#include "options/Features.h"

namespace __ot {

struct HeapEvent {
  CallId Id;
  ot_site Site;
  /// What the call is given, or null and UnknownSize.
  const void *Old;
  size_t Size;
  enum Ending { Allocated, Released, MadeToFail } How;
  /// Null if the allocation failed.
  const void *Result = nullptr;
};

void logHeapEvent(const HeapEvent &Event);

OT_INLINE void traceAllocation(const Call &Info, const void *Result,
                               const void *Old = nullptr) {
  if (OT_UNLIKELY(isOn(Feature::AllocTrace)))
    logHeapEvent(
        {Info.Id, Info.Site, Old, Info.Size, HeapEvent::Allocated, Result});
}

OT_INLINE void traceInjection(const Call &Info, const void *Old = nullptr) {
  if (OT_UNLIKELY(isOn(Feature::AllocTrace)))
    logHeapEvent({Info.Id, Info.Site, Old, Info.Size, HeapEvent::MadeToFail});
}

OT_INLINE void traceRelease(CallId Id, ot_site Site, const void *Block,
                            size_t Size = UnknownSize) {
  if (OT_UNLIKELY(isOn(Feature::AllocTrace)))
    logHeapEvent({Id, Site, Block, Size, HeapEvent::Released});
}

} // namespace __ot

#endif
