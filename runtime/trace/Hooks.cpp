// The hooks at the entries and exits of traced functions.
#include "options/Features.h"
#include "overthrow/steps.h"
#include "support/Errno.h"
#include "trace/ErrorPath.h"
#include "trace/Log.h"
#include "trace/OpenCalls.h"

namespace __ot {

using protocol::Step;

/// In a sweep, calls are followed only from the failure on.
static OT_INLINE bool isTracing() {
  if (OT_UNLIKELY(!ThisThread.Prepared))
    isWatching();
  return (IsLogWanted || ThreadFailures) && isOn(Feature::Trace) &&
         !ThisThread.InRuntime;
}

/// While a hook runs, its caller's stack pointer.
static __thread volatile uintptr_t WorkingAt;

namespace {

class HookScope {
public:
  explicit HookScope(uintptr_t Sp) { WorkingAt = Sp; }
  HookScope(const HookScope &) = delete;
  HookScope &operator=(const HookScope &) = delete;
  ~HookScope() { WorkingAt = 0; }

private:
  RecursionGuard InRuntime;
  ErrnoSaver SavedErrno;
};

} // namespace

/// Ends the calls that were left unseen, as by longjmp.
static void abandonCalls(size_t Depth) {
  while (callDepth() > Depth)
    if (popCall().IsLogged)
      logEvent({TraceEvent::End, callDepth(), nullptr, "skipped"});
}

static OT_NOINLINE void enter(ot_site Site, uintptr_t Sp) {
  HookScope Scope(Sp);
  bool IsLogged = isLogged(Site);
  if (IsLogged)
    logEvent({TraceEvent::Begin, callDepth(), Site, ""});
  pushCall(Site, Sp, ThreadFailures, IsLogged);
}

static void logExit(Step How, uint64_t Value, ot_site Site) {
  char Text[64];
  snprintf(Text, sizeof Text, "%s%s",
           How == Step::Exception ? "is left by an exception"
           : How == Step::Void    ? "returns"
                                  : "returns ",
           protocol::ValueText(How, Value).Text);
  logEvent({TraceEvent::End, callDepth(), Site, Text});
}

static OT_NOINLINE void leave(Step How, uint64_t Value, ot_site Site,
                              uintptr_t Sp) {
  HookScope Scope(Sp);
  OpenCall Left{};
  if (size_t Depth = depthInside(Site, Sp)) {
    abandonCalls(Depth);
    Left = popCall();
  }
  if (Left.IsLogged)
    logExit(How, Value, Site);
  extendErrorPath(How, Value, Site, Left.Failures);
}

static OT_NOINLINE void land(bool Jumped, ot_site Site, uintptr_t Sp) {
  HookScope Scope(Sp);
  size_t Depth = depthInside(Site, Sp);
  abandonCalls(Depth ? Depth : depthAbove(Sp));
  if (!Jumped)
    return;
  if (isLogged(Site))
    logEvent({TraceEvent::Instant, callDepth(), Site, "longjmp lands"});
  extendErrorPath(Step::Longjmp, 0, Site, Depth ? innermostCall().Failures : 0);
}

/// Inlined, so that the caller is the hook's.
static OT_INLINE void leaveIfTracing(Step How, uint64_t Value, ot_site Site) {
  if (isTracing())
    leave(How, Value, Site, OT_CALLER.Sp);
}

} // namespace __ot

using namespace __ot;

void __ot_trace_enter(ot_site Site) {
  if (isTracing())
    enter(Site, OT_CALLER.Sp);
}

void __ot_trace_exit_void(ot_site Site) { leaveIfTracing(Step::Void, 0, Site); }

void __ot_trace_exit_int(int64_t Result, ot_site Site) {
  leaveIfTracing(Step::Signed, Result, Site);
}

void __ot_trace_exit_unsigned(uint64_t Result, ot_site Site) {
  leaveIfTracing(Step::Unsigned, Result, Site);
}

void __ot_trace_exit_bool(int Result, ot_site Site) {
  leaveIfTracing(Step::Bool, Result, Site);
}

void __ot_trace_exit_pointer(const void *Result, ot_site Site) {
  leaveIfTracing(Step::Pointer, reinterpret_cast<uintptr_t>(Result), Site);
}

void __ot_trace_exit_float(double Result, ot_site Site) {
  uint64_t Bits;
  memcpy(&Bits, &Result, sizeof Bits);
  leaveIfTracing(Step::Float, Bits, Site);
}

void __ot_trace_exit_other(ot_site Site) {
  leaveIfTracing(Step::Other, 0, Site);
}

void __ot_trace_exit_unwind(ot_site Site) {
  leaveIfTracing(Step::Exception, 0, Site);
}

void __ot_trace_land(int Jumped, ot_site Site) {
  // A signal handler has jumped out of a hook, and skipped its guard's
  // destructor.
  if (Jumped && WorkingAt && WorkingAt <= OT_CALLER.Sp) {
    WorkingAt = 0;
    ThisThread.InRuntime = false;
  }
  if (isTracing())
    land(Jumped, Site, OT_CALLER.Sp);
}
