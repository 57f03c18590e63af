#include "bounds/Locals.h"

#include "bounds/Table.h"
#include "core/State.h"
#include "core/Storage.h"
#include "stack/Unwinder.h"
#include "support/Errno.h"

#include <algorithm>
#include <pthread.h>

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
  ErrnoSaver SavedErrno;
  static pthread_key_t Key;
  static pthread_once_t Once = PTHREAD_ONCE_INIT;
  pthread_once(&Once, [] {
    pthread_key_create(&Key, [](void *) {
      RecursionGuard InRuntime;
      dropLocalsBelow(UINTPTR_MAX);
      Locals.release();
    });
  });
  pthread_setspecific(Key, &Locals);
}

const Local *findLocal(uintptr_t Start) {
  const Local *At =
      std::partition_point(Locals.begin(), Locals.end(),
                           [&](const Local &Each) { return Each.Fp > Start; });
  if (At == Locals.begin())
    return nullptr;
  for (uintptr_t Fp = At[-1].Fp; At != Locals.begin() && At[-1].Fp == Fp; --At)
    if (At[-1].Start == Start)
      return At - 1;
  return nullptr;
}

bool isStillAlive(const Local &Known, Frame From) {
  do
    if (From.Fp == Known.Fp &&
        functionStart(From.Pc - 1) == functionStart(Known.Pc - 1))
      return From.Sp <= Known.Start;
  while (From.Sp <= Known.Fp && stepOut(From));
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
  if (Locals.push({Address, Size, Caller.Fp, Caller.Pc, Name, Site}))
    enterObject(Address, Size);
}

void __ot_stack_drop(const void *Limit, ot_site) {
  if (!isChecking())
    return;
  RecursionGuard InRuntime;
  dropLocalsBelow(reinterpret_cast<uintptr_t>(Limit));
}
