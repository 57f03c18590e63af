#include "platform/Process.h"

#include "overthrow/hash.h"
#include "platform/Handles.h"
#include "platform/Modules.h"
#include "platform/Threads.h"
#include "stack/Unwinder.h"

#include <cerrno>
#include <crt_externs.h>
#include <cstdlib>
#include <cstring>
#include <pthread.h>
#include <sys/stat.h>
#include <unistd.h>

namespace __ot {

bool hasEnvironment() { return *_NSGetEnviron(); }

uint64_t hashArguments() {
  uint64_t Hash = 0;
  for (int I = 1; I < *_NSGetArgc(); ++I)
    Hash = hashBytes((*_NSGetArgv())[I], strlen((*_NSGetArgv())[I]) + 1, Hash);
  return Hash;
}

Range initialArguments() {
  auto Begin = reinterpret_cast<uintptr_t>(*_NSGetArgv());
  return {Begin, Begin + *_NSGetArgc() * sizeof(char *)};
}

uint64_t drawEntropy() { return uint64_t{arc4random()} << 32 | arc4random(); }

// An exit handler is not told the status. The hook of exit has recorded it,
// and the supervisor sees that of a return from main.
void runAtExit(void (*Handler)(int)) {
  static void (*Last)(int);
  Last = Handler;
  atexit([] { Last(0); });
}

bool registersExitHandler(uintptr_t Function) {
  return Function == reinterpret_cast<uintptr_t>(&atexit);
}

bool isExitFromStartupCode() {
  // The loader calls exit once main has returned, so the walk finds no frame of
  // the program's between exit and its end.
  uintptr_t Stack[32];
  unsigned Depth = captureStack(OT_CALLER, Stack, 32);
  bool PastExit = false;
  for (unsigned I = 0; I < Depth; ++I) {
    const Module *Owner = findModule(Stack[I]);
    if (PastExit && Owner && Owner->Role != ModuleRole::CLibrary)
      return false;
    PastExit |=
        functionStart(Stack[I] - 1) == reinterpret_cast<uintptr_t>(&exit);
  }
  return true;
}

void yieldProcessor(bool Patiently) {
  int Saved = errno;
  Patiently ? usleep(50) : sched_yield();
  errno = Saved;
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

uint64_t identityOfFile(int Descriptor) {
  struct stat Status;
  return fstat(Descriptor, &Status) ? 0
                                    : mixHash(Status.st_ino, Status.st_dev) | 1;
}

} // namespace __ot
