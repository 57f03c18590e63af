// The sanitizer's report becomes the finding.
// RUN: %cc -O1 -fsanitize=address %s -o %t.address && exec < /dev/null
// RUN: %exits 1 %overthrow sweep -- %t.address | FileCheck %s --check-prefix=ADDRESS
// RUN: %cc -O1 -fsanitize=undefined %s -o %t.undefined
// RUN: %exits 1 %overthrow sweep --only function:overflow -- %t.undefined | FileCheck %s --check-prefix=UNDEFINED

#include <limits.h>
#include <stdlib.h>

// ADDRESS-DAG: heap-buffer-overflow: found by AddressSanitizer
// ADDRESS-DAG: > WRITE of size 1
static void overrun(void) {
  char *Block = malloc(8);
  if (!Block)
    return;
  char *Grown = realloc(Block, 16);
  if (Grown)
    Block = Grown;
  // ADDRESS-DAG: it is detected in overrun {{.*}}sanitizers.c:[[@LINE+1]]
  ((volatile char *)Block)[12] = 1;
  free(Block);
}

// ADDRESS-DAG: use-after-free: found by AddressSanitizer
// ADDRESS-DAG: the block was freed in stale
static void stale(void) {
  char *Block = calloc(1, 8);
  if (!Block)
    return;
  char *Other = malloc(8);
  if (!Other)
    free(Block);
  (void)*(volatile char *)Block;
  free(Other);
  free(Block);
}

// UNDEFINED: crash: {{.*}}overflow
static void overflow(void) {
  void *Block = malloc(1);
  volatile int Size = Block ? 1 : INT_MAX;
  // UNDEFINED: it is detected in overflow {{.*}}sanitizers.c:[[@LINE+1]]
  Size = Size + 1;
  free(Block);
}

int main(void) {
  overrun();
  stale();
  overflow();
}
// ADDRESS: . 2 findings.
// UNDEFINED: . 1 finding.
