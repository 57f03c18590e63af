#include "bounds/Locals.h"

#include "bounds/Table.h"
#include "core/State.h"
#include "stack/Unwinder.h"
#include "support/Errno.h"
#include "support/Storage.h"

#include <algorithm>
#include <pthread.h>

namespace __ot {

/// Outermost first.
static __thread Array<Local> Locals;

static OT_NOINLINE void releaseAtThreadEnd() {
  KeepErrno Keep;
  static pthread_key_t Key;
  static pthread_once_t Once = PTHREAD_ONCE_INIT;
  pthread_once(&Once, [] {
    pthread_key_create(&Key, [](void *) {
      BusyScope Busy;
      dropLocalsBelow(UINTPTR_MAX);
      Locals.release();
    });
  });
  pthread_setspecific(Key, &Locals);
}

void addLocal(const Local &Added) {
  if (OT_UNLIKELY(!Locals.begin()))
    releaseAtThreadEnd();
  if (Locals.push(Added))
    enterObject(Added.Start, Added.Size);
}

void dropLocalsBelow(uintptr_t Limit) {
  while (Locals.size() && Locals.end()[-1].Start < Limit) {
    Local Dropped = Locals.pop();
    removeObject(Dropped.Start, Dropped.Size);
  }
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
