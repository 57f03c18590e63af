// The program waits for any child, and must meet only its own.
// RUN: %cc -O2 %s -o %t
// RUN: %overthrow sweep -- %t < /dev/null | FileCheck %s

// CHECK: 2 points tried: 2 handled. No findings.

#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(void) {
  char *before = malloc(8);
  if (!before)
    return 1;
  pid_t child = fork();
  if (child == 0)
    _exit(7);
  char *after = malloc(8);
  int status = 0, failed = !after || child < 0;
  if (child > 0 &&
      (wait(&status) != child || WEXITSTATUS(status) != 7 || wait(NULL) != -1))
    *(volatile int *)0 = 0;
  free(before), free(after);
  if (!failed)
    puts("ok");
  return failed;
}

// EXPECT: clean
