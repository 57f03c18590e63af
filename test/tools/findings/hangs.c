// RUN: %cc -O1 -pthread %s -o %t && exec < /dev/null

// RUN: %exits 1 %overthrow sweep --timeout 0.5 -- %t wait | FileCheck %s --check-prefix=WAIT
// WAIT: hang: the program waits for ever
// WAIT-DAG: is stuck in main
// WAIT-DAG: is stuck in consume
// WAIT: . 1 finding.

// RUN: %exits 1 %overthrow sweep --timeout 0.5 -- %t retry | FileCheck %s --check-prefix=RETRY
// RETRY: hang: the program tries again for ever while memory is short
// RETRY: . 1 finding.

// A thread that blocks even libc's signals cannot be asked for its stack.
// RUN: %exits 1 %overthrow sweep --timeout 0.5 -- %t deaf | FileCheck %s --check-prefix=DEAF
// DEAF: hang: the program waits for ever
// DEAF: no thread said where it is stuck

// An error path that takes far longer than the clean run is no hang.
// RUN: %overthrow sweep -- %t slow | FileCheck %s --check-prefix=SLOW
// SLOW: 1 point tried: 1 handled. No findings.

#include <pthread.h>
#include <semaphore.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/syscall.h>
#include <unistd.h>

static sem_t Ready;

static void *consume(void *Unused) {
  sem_wait(&Ready);
  return Unused;
}

int main(int Count, char **Arguments) {
  char Way = *Arguments[Count - 1];
  void *Block;
  do
    Block = malloc(1);
  while (!Block && Way == 'r');
  if (!Block && Way == 'd') {
    unsigned long Signals = -1;
    syscall(SYS_rt_sigprocmask, SIG_BLOCK, &Signals, NULL, sizeof Signals);
    pause();
  }
  if (!Block && Way == 's') {
    sleep(1);
    return 1;
  }
  pthread_t Thread;
  sem_init(&Ready, 0, 0);
  if (pthread_create(&Thread, NULL, consume, NULL))
    return 1;
  if (Block)
    sem_post(&Ready);
  pthread_join(Thread, NULL);
  free(Block);
}
