#include "bounds/Locals.h"

#include "bounds/Table.h"
#include "core/State.h"
#include "core/Storage.h"
#include "stack/Unwinder.h"
#include "support/Errno.h"

#include <algorithm>

namespace __ot {

/// Outermost first.
static __thread Array<Local> Locals;

static OT_INLINE void dropLocalsBelow(uintptr_t Limit) {
  while (Locals.size() && Locals.end()[-1].Start < Limit) {
    Local Dropped = Locals.pop();
    removeObject(Dropped.Start, Dropped.Size);
  }
}

static OT_NOINLINE void releaseAtThreadEnd() {
  static ThreadEndHandler Release([](void *) {
    RecursionGuard InRuntime;
    dropLocalsBelow(UINTPTR_MAX);
    Locals.release();
  });
  ErrnoSaver SavedErrno;
  Release.arm();
}

/// On Windows, a frame pointer lies among the locals.
static OT_INLINE uintptr_t topOf(Frame At) {
  return IsWindows && stepOut(At) ? At.Sp : At.Fp;
}

const Local *findLocal(uintptr_t Start) {
  const Local *At =
      std::partition_point(Locals.begin(), Locals.end(),
                           [&](const Local &Each) { return Each.Top > Start; });
  if (At == Locals.begin())
    return nullptr;
  for (uintptr_t Top = At[-1].Top; At != Locals.begin() && At[-1].Top == Top;
       --At)
    if (At[-1].Start == Start)
      return At - 1;
  return nullptr;
}

bool isStillAlive(const Local &Known, Frame From) {
  do
    if (topOf(From) == Known.Top &&
        functionStart(From.Pc - 1) == functionStart(Known.Pc - 1))
      return From.Sp <= Known.Start;
  while (From.Sp <= Known.Top && stepOut(From));
  return false;
}

} // namespace __ot

using namespace __ot;

void __ot_stack_add(const void *Start, size_t Size, const void *Limit,
                    const char *Name, ot_site Site) {
  if (!isChecking())
    return;
  RecursionGuard InRuntime;
  if (OT_UNLIKELY(!Locals.begin()))
    releaseAtThreadEnd();
  dropLocalsBelow(reinterpret_cast<uintptr_t>(Limit));
  auto Address = reinterpret_cast<uintptr_t>(Start);
  Frame Caller = OT_CALLER;
  if (Locals.push({Address, Size, topOf(Caller), Caller.Pc, Name, Site}))
    enterObject(Address, Size);
}

void __ot_stack_drop(const void *Limit, ot_site) {
  if (!isChecking())
    return;
  RecursionGuard InRuntime;
  dropLocalsBelow(reinterpret_cast<uintptr_t>(Limit));
}
