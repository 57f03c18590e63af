// RUN: %cc -pthread %s -ldl -o %t
// RUN: %fail-none %t 2>&1 | FileCheck %s

#define _GNU_SOURCE
#include "Inputs/expect.h"
#include <dlfcn.h>
#include <locale.h>
#include <pthread.h>
#include <sys/mman.h>

static void *idle(void *Unused) { return NULL; }

int main(void) {
  EXPECT(deactivateOverthrower() == 0);
  void *Early = malloc(1), *EarlyAndKept = malloc(1);
  errno = EDOM;
  activateOverthrower();
  free(Early);
  free(malloc(1));
  // CHECK: 2 blocks were not freed:
  // CHECK-NEXT: 11 bytes from allocation 2: malloc in main {{.*}}unfreed-blocks.c:[[@LINE+1]]:
  void *Kept = malloc(11);
  // CHECK-NEXT: 4 bytes from allocation 3: strdup in main {{.*}}unfreed-blocks.c:[[@LINE+1]]:
  EXPECT(strdup("abc"));
  EXPECT(deactivateOverthrower() == 2);
  EXPECT(errno == EDOM);
  EXPECT(deactivateOverthrower() == 0);

  // What the C library keeps or frees is no leak, nor is a forgotten block.
  activateOverthrower();
  EXPECT(!dlopen("./no-such-library.so", RTLD_NOW));
  pthread_t Thread;
  EXPECT(pthread_create(&Thread, NULL, idle, NULL) == 0);
  pthread_join(Thread, NULL);
  setlocale(LC_ALL, "C.UTF-8");
  puts("buffered");
  FILE *Stream = fmemopen("a long enough line\n", 19, "r");
  size_t Room = 2;
  char *Line = malloc(Room);
  EXPECT(getline(&Line, &Room, Stream) == 19);
  fclose(Stream);
  free(Line);
  EXPECT(deactivateOverthrower() == 0);
  free(Kept);

  activateOverthrower();
  EXPECT(asprintf(&Line, "%d", 12345) == 5);
  size_t Page = getpagesize();
  char *Pages = mmap(NULL, 2 * Page, PROT_READ, MAP_PRIVATE | MAP_ANON, -1, 0);
  munmap(Pages, Page);
  // CHECK: 2 blocks were not freed:
  // CHECK-NEXT: 6 bytes from allocation 1: asprintf in main
  // CHECK-NEXT: bytes from allocation 2: mmap in main
  EXPECT(deactivateOverthrower() == 2);
  free(EarlyAndKept);
}
