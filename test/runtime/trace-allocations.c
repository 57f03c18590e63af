// RUN: %cc --ot-alloc-trace %s -o %t && %t 2>&1 | FileCheck %s
// RUN: env OT_OPTIONS=alloc_trace=0 %t 2>&1 | count 0
// RUN: %overthrow run --strategy step --delay 0 -- %t 2>&1 | FileCheck %s --check-prefix=FAILS
// FAILS: malloc(8) is made to fail in main

#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

int main(void) {
  // CHECK: malloc(8) = [[OLD:0x[0-9a-f]+]] in main {{.*}}.c:[[#@LINE+1]]:
  char *Block = malloc(8);
  if (!Block)
    return 0;
  // CHECK-NEXT: realloc([[OLD]], 800) = [[NEW:0x[0-9a-f]+]] in main
  Block = realloc(Block, 800);
  // CHECK-NEXT: free([[NEW]]) in main
  free(Block);
  // CHECK-NEXT: mmap(4096) = [[PAGE:0x[0-9a-f]+]] in main
  // CHECK-NEXT: munmap([[PAGE]], 4096) in main
  munmap(mmap(0, 4096, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 4096);
  // CHECK: in a library
  // CHECK: asprintf(3) = [[TEXT:0x[0-9a-f]+]] in main
  // CHECK-NEXT: free([[TEXT]]) in main
  if (asprintf(&Block, "%d", 42) > 0)
    free(Block);
}
