// fopen allocates, so a default sweep fails it for want of memory.
// RUN: %cc -O1 %s -o %t && %exits 1 %overthrow sweep -- %t < /dev/null | FileCheck %s
// CHECK: crash: null pointer dereference
// CHECK-NEXT: when fopen fails in main

#include <errno.h>
#include <stdio.h>

int main(void) {
  FILE *File = fopen("/dev/null", "r");
  return (File || errno == ENOMEM) && fclose(File);
}
