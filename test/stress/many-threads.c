// 256 threads are alive at once, and each frees its neighbour's blocks.
// REQUIRES: slow
// RUN: %every-way %t %cc %s

#include "Inputs/stress.h"
#include <pthread.h>

enum { Threads = 256, Calls = 40 };

static void *Blocks[Threads][Calls];
static pthread_barrier_t Everyone;

static void *work(void *Place) {
  size_t Me = (size_t)Place;
  pthread_barrier_wait(&Everyone);
  for (int I = 0; I < Calls; ++I)
    Blocks[Me][I] = malloc(1 + (Me + I) % 300);
  pthread_barrier_wait(&Everyone);
  void **Neighbours = Blocks[(Me + 1) % Threads];
  for (int I = 0; I < Calls; ++I) {
    free(Neighbours[I]);
    // A stale pointer would hide the leak of a block that takes its address.
    Neighbours[I] = NULL;
  }
  if (Me == 0)
    allocateTwice();
  return NULL;
}

int main(int Count, char **Arguments) {
  begin(Count, Arguments);
  pthread_t Workers[Threads];
  pthread_barrier_init(&Everyone, NULL, Threads);
  for (size_t T = 0; T < Threads; ++T)
    EXPECT(pthread_create(&Workers[T], NULL, work, (void *)T) == 0);
  for (size_t T = 0; T < Threads; ++T)
    pthread_join(Workers[T], NULL);
  end();
}
