// A copy behaves as the original would have, and leaves the original as it was.
// RUN: rm -rf %t && mkdir %t && cd %t && %cc -O0 %s -o program
// RUN: printf abcd > input
// RUN: for way in offset wait getpid signal abort crash; do \
// RUN:   %python %S/Inputs/agree.py --failures once -- ./program $way || exit 1; \
// RUN: done | FileCheck %s --match-full-lines
// CHECK: offset: fork=4 rerun=0 reasons=[] findings=[] recovered=4
// CHECK: wait: fork=4 rerun=0 reasons=[] findings=[] recovered=4
// CHECK: getpid: fork=4 rerun=0 reasons=[] findings=[] recovered=4
// CHECK: signal: fork=4 rerun=0 reasons=[] findings=[] recovered=4
// CHECK: abort: fork=4 rerun=0 reasons=[] findings=[] gave_up=4
// CHECK: crash: fork=4 rerun=0 reasons=[] findings=[crash] faulty=4

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

#define WAY(name) (strcmp(argv[1], name) == 0)

static volatile sig_atomic_t signals;
static void count(int number) { ++signals; }

int main(int argc, char **argv) {
  int input = open("input", O_RDONLY);
  pid_t self = getpid();
  signal(SIGUSR1, count);
  signal(SIGCHLD, count); // A copy's end must not show.
  for (int i = 0; i < 4; ++i) {
    char *block = malloc(8), byte;
    if (WAY("abort") && !block)
      abort();
    if (WAY("crash"))
      *block = 1;
    free(block);
    if (WAY("offset") && (read(input, &byte, 1) != 1 || byte != 'a' + i))
      return 1;
    if (WAY("wait") && (wait(NULL) != -1 || errno != ECHILD || signals))
      return 1;
    if (WAY("getpid") && getpid() != self)
      return 1;
    if (WAY("signal") &&
        (raise(SIGUSR1) || kill(self, SIGUSR1) || signals != 2 * i + 2))
      return 1;
    printf("round %d\n", i);
    fflush(stdout);
  }
  return 0;
}
