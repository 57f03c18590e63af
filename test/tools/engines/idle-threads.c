// A copy does without threads that only it could wake, until it would wake one.
// RUN: rm -rf %t && mkdir %t && cd %t && %cc -O0 -pthread %s -o program
// RUN: exec < /dev/null
// RUN: for way in idle woken timed; do \
// RUN:   %python %S/Inputs/agree.py -- ./program $way || exit 1; \
// RUN: done | FileCheck %s
// CHECK: idle: fork=2 rerun={{[0-9]}} reasons=[other threads were at work or needed] findings=[leak]
// CHECK: woken: fork=1 rerun={{[0-9]}} reasons=[other threads were at work or needed] findings=[crash]
// CHECK: timed: fork=0 rerun={{[0-9]}} reasons=[other threads were at work or needed] findings=[leak]

#include <pthread.h>
#include <semaphore.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <unistd.h>

static const char *Way;
static sem_t Ready, Work, Done;
static pthread_mutex_t Held = PTHREAD_MUTEX_INITIALIZER;
static char *Job;
static long WorkerId;

// Its block and its lock are in use, and so are no findings.
static void *worker(void *Unused) {
  char *volatile Own = malloc(8);
  pthread_mutex_lock(&Held);
  WorkerId = syscall(SYS_gettid);
  sem_post(&Ready);
  struct timespec Never = {1L << 32, 0};
  while (strcmp(Way, "timed") ? sem_wait(&Work) : sem_timedwait(&Work, &Never))
    ;
  *Job = 1;
  sem_post(&Done);
  return Own;
}

static void awaitSleep(void) {
  char Path[64], Text[256] = "";
  snprintf(Path, sizeof Path, "/proc/self/task/%ld/stat", WorkerId);
  while (!strstr(Text, ") S ")) {
    long File = syscall(SYS_openat, 0, Path, 0);
    syscall(SYS_read, File, Text, sizeof Text - 1);
    syscall(SYS_close, File);
  }
}

int main(int Argc, char **Argv) {
  Way = Argv[1];
  sem_init(&Ready, 0, 0), sem_init(&Work, 0, 0), sem_init(&Done, 0, 0);
  static pthread_t Thread;
  if (pthread_create(&Thread, NULL, worker, NULL))
    return 1;
  sem_wait(&Ready);
  awaitSleep();
  char *First = malloc(1);
  if (!First)
    return 1;
  char *Second = malloc(2);
  if (!Second && strcmp(Way, "woken"))
    return 1;
  if (!Second) {
    sem_post(&Work);
    sem_wait(&Done);
  }
  free(First), free(Second);
  return 0;
}
