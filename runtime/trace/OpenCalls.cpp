#include "trace/OpenCalls.h"

#include "core/State.h"
#include "core/Storage.h"
#include "overthrow/hash.h"
#include "trace/Event.h"

#include <pthread.h>

namespace __ot {

static __thread Array<OpenCall> Calls;
static pthread_key_t ThreadEnd;
static bool HasKey;

static void makeKey() {
  HasKey = pthread_key_create(&ThreadEnd, [](void *) {
             RecursionGuard InRuntime;
             Calls.release();
           }) == 0;
}

static void releaseAtThreadEnd() {
  static pthread_once_t Once = PTHREAD_ONCE_INIT;
  // The only thread ends with its process.
  if (isSingleThreaded())
    return;
  pthread_once(&Once, makeKey);
  if (HasKey)
    pthread_setspecific(ThreadEnd, &Calls);
}

static uint32_t hashName(ot_site Site) {
  std::string_view Name = functionOf(Site);
  return hashBytes(Name.data(), Name.size());
}

size_t callDepth() { return Calls.size(); }

void pushCall(ot_site Site, uintptr_t Sp, uint16_t Failures, bool IsLogged) {
  bool IsFirst = !Calls.begin();
  if (Calls.push({~Sp, hashName(Site), Failures, IsLogged}) && IsFirst)
    releaseAtThreadEnd();
}

OpenCall popCall() { return Calls.pop(); }
const OpenCall &innermostCall() { return Calls.end()[-1]; }

size_t depthInside(ot_site Site, uintptr_t Sp) {
  uint32_t Wanted = hashName(Site);
  size_t Depth = Calls.size();
  while (Depth &&
         (Calls[Depth - 1].NameHash != Wanted || ~Calls[Depth - 1].NotSp < Sp))
    --Depth;
  return Depth;
}

size_t depthAbove(uintptr_t Sp) {
  size_t Depth = Calls.size();
  while (Depth && ~Calls[Depth - 1].NotSp < Sp)
    --Depth;
  return Depth;
}

} // namespace __ot
