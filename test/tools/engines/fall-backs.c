// A point that a copy cannot take safely gets a fresh process, and the report
// says why.
// RUN: rm -rf %t && mkdir %t && cd %t && %cc -O0 -pthread %s -o program
// RUN: exec < /dev/null
// RUN: for way in thread child timer shared write pipe kill; do \
// RUN:   %python %S/Inputs/agree.py -- ./program $way || exit 1; \
// RUN: done > lines
// RUN: %python %S/Inputs/agree.py -- sh -c './program none; true' script >> lines
// RUN: FileCheck %s < lines
// CHECK: thread: fork=0 rerun=1 reasons=[other threads were at work or needed] findings=[]
// CHECK: child: fork=0 rerun=1 reasons=[children were alive] findings=[]
// CHECK: timer: fork=0 rerun=1 reasons=[a timer or a signal was pending] findings=[]
// CHECK: shared: fork=0 rerun=1 reasons=[the program had shared memory] findings=[]
// CHECK: write: fork=0 rerun=1 reasons=[the copy was about to make a change that only a fresh process may] findings=[]
// CHECK: pipe: fork=0 rerun=1 reasons=[the copy was about to read from a pipe or socket] findings=[]
// CHECK: kill: fork=0 rerun=1 reasons=[the copy was about to wait or to act outside itself] findings=[]
// CHECK: script: fork=1 rerun=0 reasons=[] findings=[]

// RUN: %overthrow sweep --engine fork --judge true -- ./program none | grep 'as --judge needs whole runs'
// RUN: %overthrow sweep -- ./program none | grep 'as forking does not pay for so few'
// RUN: %overthrow sweep --engine rerun -- ./program none | grep 'as --engine rerun asks for it'
// RUN: %exits 2 %overthrow sweep --engine spoon -- ./program none

#include <pthread.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

#define WAY(name) (strcmp(argv[1], name) == 0)

static int ends[2];

static void *read_byte(void *unused) {
  char byte;
  if (read(ends[0], &byte, 1) != 1)
    abort();
  return unused;
}

int main(int argc, char **argv) {
  pthread_t thread;
  pipe(ends);
  if (WAY("thread"))
    pthread_create(&thread, NULL, read_byte, NULL);
  if (WAY("child") && fork() == 0) {
    read_byte(NULL);
    _exit(0);
  }
  if (WAY("timer"))
    alarm(100);
  if (WAY("shared")) // Not through mmap, which would be a point.
    syscall(SYS_mmap, NULL, 4096, PROT_READ | PROT_WRITE,
            MAP_SHARED | MAP_ANONYMOUS, -1, 0L);
  if (WAY("pipe"))
    write(ends[1], "x", 1);

  void *block = malloc(8);
  int failed = !block;
  free(block);

  if (WAY("thread") || WAY("child"))
    write(ends[1], "x", 1);
  if (WAY("thread"))
    pthread_join(thread, NULL);
  if (WAY("child"))
    wait(NULL);
  if (WAY("pipe"))
    read_byte(NULL);
  if (WAY("kill"))
    kill(0, 0); // Only asks whether its own group exists.
  if (WAY("write"))
    write(ends[1], "x", 1);
  return failed;
}
