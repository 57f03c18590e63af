// After a failed fork, the unchecked id is -1: every process. Only signal 0,
// which does nothing, is ever sent.
// RUN: %cc -O0 %s -o %t && exec < /dev/null
// RUN: %exits 1 %overthrow sweep --calls fork -- %t | FileCheck %s
// CHECK: stray-signal: signal 0 would have gone to every process
// CHECK: when fork fails in main
// CHECK: it is sent in main {{.*}}signals.c:[[#@LINE+16]]

// Its own children and itself it may signal.
// RUN: %overthrow sweep -- %t | grep '1 recovered'

#include <assert.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>

int main(void) {
  free(malloc(8));
  pid_t Child = fork();
  if (Child == 0)
    return pause();
  int Refused = kill(Child, 0);
  assert(Refused == (Child < 0 ? -1 : 0));
  if (Child > 0)
    assert(kill(Child, SIGKILL) == 0 && wait(NULL) == Child);
  return kill(0, 0);
}
