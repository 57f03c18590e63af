// The fallback is reached only after one failure, and is itself unchecked.
// RUN: %cc -O2 %s -o %t
// RUN: %overthrow sweep --depth 1 --failures once -- %t < /dev/null
// RUN: %exits 1 %overthrow sweep --depth 1 -- %t < /dev/null | FileCheck %s

// CHECK: crash: null pointer dereference
// CHECK-NEXT: when malloc(256) fails in get_buffer {{.*}} and memory stays short
// CHECK: replay: {{.*}} --persistent
// CHECK: . 1 finding.

#include <stdio.h>
#include <stdlib.h>

static char *get_buffer(size_t *size) {
  char *buffer = malloc(*size = 65536);
  if (!buffer)
    buffer = malloc(*size = 256);
  buffer[*size - 1] = 0;
  return buffer;
}

int main(void) {
  size_t size;
  char *buffer = get_buffer(&size);
  snprintf(buffer, size, "ok");
  puts(buffer);
  free(buffer);
  return 0;
}

// EXPECT: crash get_buffer
