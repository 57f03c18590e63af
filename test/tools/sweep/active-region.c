// Only what lies between activation and deactivation, and outside a pause, may
// fail.
// RUN: %cc -O2 %s -o %t
// RUN: %overthrow sweep -- %t < /dev/null | FileCheck %s

// CHECK: 1 allocation, 1 point tried: 1 handled. No findings.

#include <stdio.h>
#include <stdlib.h>

void activateOverthrower(void) __attribute__((weak));
unsigned deactivateOverthrower(void) __attribute__((weak));
void pauseOverthrower(unsigned duration) __attribute__((weak));
void resumeOverthrower(void) __attribute__((weak));

static void fragile(void) {
  volatile char *p = malloc(4);
  *p = 1;
  free((void *)p);
}

int main(void) {
  if (!activateOverthrower)
    return 42;
  fragile();
  activateOverthrower();
  char *checked = malloc(4);
  int failed = !checked;
  pauseOverthrower(0);
  fragile();
  resumeOverthrower();
  free(checked);
  unsigned leaked = deactivateOverthrower();
  fragile();
  if (!failed)
    printf("%u\n", leaked);
  return failed;
}

// EXPECT: clean
