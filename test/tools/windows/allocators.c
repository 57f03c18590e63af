// Each allocator fails as the real one does, and its block is accounted for.
// RUN: for abi in %{abis}; do %cc "$abi" -O2 %s -o %t.exe && \
// RUN:   env OVERTHROWER_STRATEGY=step OVERTHROWER_DELAY=0 wine %t.exe fail 2>&1 | FileCheck %s --check-prefix=FAIL && \
// RUN:   env OVERTHROWER_STRATEGY=none wine %t.exe 2>&1 | FileCheck %s || exit 1; done
// RUN: %wincc -O0 -D_UCRT %s -lucrt -o %t.ucrt.exe
// RUN: env OVERTHROWER_STRATEGY=none wine %t.ucrt.exe 2>&1 | FileCheck %s
// FAIL: 8 failed with the right error, and a paused one did not
// CHECK-DAG: malloc{{.*}}allocators.c
// CHECK-DAG: _recalloc{{.*}}allocators.c
// CHECK-DAG: _aligned_malloc{{.*}}allocators.c
// CHECK-DAG: HeapAlloc{{.*}}allocators.c
// CHECK-DAG: VirtualAlloc{{.*}}allocators.c
// CHECK-DAG: 8 kept, then 0
#include <direct.h>
#include <errno.h>
#include <malloc.h>
#include <overthrower.h>
#include <stdio.h>
#include <string.h>
#include <windows.h>

enum { Count = 8, FirstOfSystem = 6 };

static void *allocate(int Which) {
  switch (Which) {
  case 0:
    return malloc(8);
  case 1:
    return calloc(2, 8);
  case 2:
    return _recalloc(NULL, 2, 8);
  case 3:
    return _strdup("text");
  case 4:
    return _wcsdup(L"text");
  case 5:
    return _aligned_malloc(8, 64);
  case 6:
    return HeapAlloc(GetProcessHeap(), 0, 8);
  default:
    return VirtualAlloc(NULL, 4096, MEM_COMMIT | MEM_RESERVE, PAGE_READWRITE);
  }
}

static void release(int Which, void *Block) {
  if (Which == 5)
    _aligned_free(Block);
  else if (Which == 6)
    HeapFree(GetProcessHeap(), 0, Block);
  else if (Which == 7)
    VirtualFree(Block, 0, MEM_RELEASE);
  else
    free(Block);
}

int main(int Argc, char **Argv) {
  int Right = 0;
  activateOverthrower();
  for (int I = 0; I < Count; ++I) {
    errno = 0;
    SetLastError(0);
    Right += !allocate(I) &&
             (I < FirstOfSystem
                  ? errno == ENOMEM
                  : !errno && GetLastError() == ERROR_NOT_ENOUGH_MEMORY);
  }
  pauseOverthrower(1);
  void *Spared = malloc(1);
  unsigned Kept = deactivateOverthrower();
  if (Argc > 1)
    return !printf("%d failed with the right error, and a paused one did%s\n",
                   Right, Spared ? " not" : "");

  activateOverthrower();
  for (int I = 0; I < Count; ++I)
    release(I, allocate(I));
  // The C library's own block, and those of a heap that goes as a whole.
  free(_getcwd(NULL, 0));
  HANDLE Heap = HeapCreate(0, 0, 0);
  HeapReAlloc(Heap, 0, HeapAlloc(Heap, 0, 8), 800);
  HeapDestroy(Heap);
  unsigned Left = deactivateOverthrower();
  printf("%u kept, then %u\n", Kept, Left);
}
