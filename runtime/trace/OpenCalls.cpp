#include "trace/OpenCalls.h"

#include "core/State.h"
#include "core/Storage.h"
#include "overthrow/hash.h"
#include "trace/Event.h"

namespace __ot {

static __thread Array<OpenCall> Calls;
static ThreadEndHandler Release([](void *) {
  RecursionGuard InRuntime;
  Calls.release();
});

static uint32_t hashName(ot_site Site) {
  std::string_view Name = functionOf(Site);
  return hashBytes(Name.data(), Name.size());
}

size_t callDepth() { return Calls.size(); }

void pushCall(ot_site Site, uintptr_t Sp, uint16_t Failures, bool IsLogged) {
  bool IsFirst = !Calls.begin();
  // The only thread ends with its process.
  if (Calls.push({~Sp, hashName(Site), Failures, IsLogged}) && IsFirst &&
      !isSingleThreaded())
    Release.arm();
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
