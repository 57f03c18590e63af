// Each block is still reachable at the end, by a way that is easy to miss.
// RUN: %cc -O0 -pthread %s -o %t0 && %overthrow sweep -- %t0 < /dev/null | FileCheck %s
// RUN: %cc -O2 -pthread %s -o %t2 && %overthrow sweep -- %t2 < /dev/null | FileCheck %s
// RUN: %cc -O2 -pthread -static %s -o %ts 2> /dev/null && %overthrow sweep -- %ts < /dev/null | FileCheck %s
// CHECK: No findings.

#define _GNU_SOURCE
#include <dlfcn.h>
#include <locale.h>
#include <pthread.h>
#include <pwd.h>
#include <semaphore.h>
#include <signal.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

char *Interior, **Mapped, **MappedUnseen;
uintptr_t Tagged;
__thread char *OfThread;
struct __attribute__((packed)) {
  char Tag;
  char *Block;
} Packed;
static char *Late;
static sem_t Ready;

__attribute__((destructor)) static void freeLate(void) { free(Late); }

static void *holdForEver(void *Unused) {
  sigset_t All;
  sigfillset(&All);
  pthread_sigmask(SIG_BLOCK, &All, NULL);
  char *OnStack = malloc(10);
  OfThread = malloc(11);
  sem_post(&Ready);
  pause();
  free(OnStack);
  return Unused;
}

int main(int Count, char **Arguments) {
  (void)Count;
  setlocale(LC_ALL, "C.UTF-8");
  getpwuid(0);
  if (!dlopen("libno-such-library.so", RTLD_NOW))
    dlerror();
  if ((Interior = malloc(100)))
    Interior += 50;
  Tagged = (uintptr_t)malloc(12) | (uintptr_t)0xfff9 << 48;
  OfThread = malloc(13);
  Packed.Block = malloc(14);
  Late = malloc(15);
  Arguments[0] = strdup("renamed");
  pthread_key_t Key;
  pthread_key_create(&Key, NULL);
  pthread_setspecific(Key, malloc(16));
  int Access = PROT_READ | PROT_WRITE, Flags = MAP_PRIVATE | MAP_ANONYMOUS;
  if ((Mapped = mmap(NULL, 8192, Access, Flags, -1, 0)) != MAP_FAILED) {
    Mapped[0] = malloc(17);
    mprotect((char *)Mapped + 4096, 4096, PROT_NONE);
  }
  MappedUnseen = (char **)syscall(SYS_mmap, 0L, 1L << 20, (long)Access,
                                  (long)Flags, -1L, 0L);
  MappedUnseen[1000] = malloc(18);
  pthread_t Thread;
  sem_init(&Ready, 0, 0);
  if (pthread_create(&Thread, NULL, holdForEver, NULL) == 0)
    sem_wait(&Ready);
  char *Local = malloc(19), *Other = malloc(20);
  if (!Local || !Other)
    exit(1);
  free(Local);
  free(Other);
  return 0;
}
