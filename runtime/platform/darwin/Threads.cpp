#include "platform/Threads.h"

#include "support/Errno.h"

#include <pthread.h>
#include <unistd.h>

namespace __ot {

void yieldProcessor(bool Sleep) {
  ErrnoSaver SavedErrno;
  Sleep ? usleep(50) : sched_yield();
}

long threadId() {
  uint64_t Id = 0;
  pthread_threadid_np(nullptr, &Id);
  return Id;
}

bool startsThreads(uintptr_t Function) {
  return Function == reinterpret_cast<uintptr_t>(&pthread_create);
}

void lookUpThreadLayout() {}
uintptr_t threadDescriptor() {
  return reinterpret_cast<uintptr_t>(pthread_self());
}
Range threadStorage(uintptr_t Descriptor) {
  return {Descriptor, Descriptor + sizeof(_opaque_pthread_t)};
}
uintptr_t stackTop() {
  return reinterpret_cast<uintptr_t>(pthread_get_stackaddr_np(pthread_self()));
}

} // namespace __ot
