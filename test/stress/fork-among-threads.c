// A child that inherited a held lock would hang, and the blocks that the other
// threads had in hand are no leaks of the child's.
// How often those allocate is chance, so they have no points.
// REQUIRES: slow
// RUN: env SWEEP_OPTIONS='--skip function:work' %every-way %t %cc %s

#include "Inputs/stress.h"
#include <pthread.h>
#include <stdatomic.h>
#include <sys/wait.h>

enum { Threads = 3, Children = 4 };

static atomic_int Stop;
static pthread_barrier_t Everyone;

static void *work(void *Unused) {
  for (size_t Turn = 0; Turn < 2 || !Stop; ++Turn) {
    churn(1 + Turn % 5000);
    if (Turn == 0)
      pthread_barrier_wait(&Everyone);
  }
  return NULL;
}

int main(int Count, char **Arguments) {
  begin(Count, Arguments);
  pthread_t Workers[Threads];
  pthread_barrier_init(&Everyone, NULL, Threads + 1);
  for (int T = 0; T < Threads; ++T)
    EXPECT(pthread_create(&Workers[T], NULL, work, NULL) == 0);
  pthread_barrier_wait(&Everyone);
  for (int Round = 0; Round < Children; ++Round) {
    pid_t Child = fork();
    if (Child == 0) {
      for (size_t Size = 1; Size < 5000; Size += 16)
        churn(Size);
      exit(0);
    }
    int Status;
    EXPECT(waitpid(Child, &Status, 0) == Child && Status == 0);
  }
  Stop = 1;
  for (int T = 0; T < Threads; ++T)
    pthread_join(Workers[T], NULL);
  allocateTwice();
  end();
}
