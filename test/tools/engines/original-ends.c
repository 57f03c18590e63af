// The original of a shared pass has to outlive its copies.
// RUN: rm -rf %t && mkdir %t && cd %t && %cc -O0 -w -D_GNU_SOURCE %s -o program
//
// If its last point is refused, it waits there, and no handler runs meanwhile.
// RUN: %overthrow sweep -j3 --engine fork -- ./program timer < /dev/null | FileCheck %s --check-prefix=TIMER
// TIMER: fork engine ran 1 trial, and the rerun engine 1, as a timer or a signal was pending.
//
// The pipe has a byte only for the clean runs, so the pass misses its last point.
// RUN: printf xx | %exits 3 %overthrow sweep -j3 --engine fork --timeout 20 --json r.json -- ./program misses 8<&0 < /dev/null
// RUN: grep '"the copy had to be stopped": 1' r.json && grep '"the forking run did not reach them": 1' r.json

#include <assert.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static void quit(int Signal) { _exit(0); }

int main(int Count, char **Words) {
  char Byte;
  cpu_set_t Set;
  usleep(100000); // Makes a pass worth sharing.
  void *Block = malloc(8);
  if (!Block) {
    usleep(500000);
    assert(sched_getaffinity(getpid(), sizeof Set, &Set) == 0);
    return 1;
  }
  free(Block);
  if (strcmp(Words[1], "timer") == 0) {
    signal(SIGALRM, quit);
    ualarm(300000, 0);
  } else if (read(8, &Byte, 1) != 1) {
    return 0;
  }
  Block = malloc(8);
  free(Block);
  return !Block;
}
