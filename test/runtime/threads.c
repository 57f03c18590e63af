// RUN: %cc -O1 -pthread %s -o %t
// RUN: env OVERTHROWER_STRATEGY=step OVERTHROWER_DELAY=12345 %t 2> %t.err | grep -Fx '27655 failed'
// RUN: env OVERTHROWER_STRATEGY=pulse OVERTHROWER_DELAY=20000 OVERTHROWER_DURATION=100 %t 2> %t.err | grep -Fx '100 failed'
// RUN: %fail-none %t 2> %t.err | grep -Fx '0 failed'
// RUN: %fail-none OVERTHROWER_SELF_OVERTHROW=1 %t 2> %t.err | grep -Ex '(19|20)[0-9]{3} failed'

#include "Inputs/expect.h"
#include <pthread.h>
#include <stdatomic.h>

enum { Threads = 4, Calls = 10000, KeepEvery = 1000 };

static void *Blocks[Threads][Calls];
static atomic_uint Failed;
static pthread_barrier_t Start;

static void *allocate(void *Row) {
  void **Mine = Row;
  pthread_barrier_wait(&Start);
  for (int I = 0; I < Calls; ++I)
    if (!(Mine[I] = malloc(1 + I % 200)))
      ++Failed;
  return NULL;
}

int main(void) {
  pthread_t Workers[Threads];
  pthread_barrier_init(&Start, NULL, Threads);
  activateOverthrower();
  for (int T = 0; T < Threads; ++T)
    EXPECT(pthread_create(&Workers[T], NULL, allocate, Blocks[T]) == 0);
  unsigned Kept = 0;
  for (int T = 0; T < Threads; ++T) {
    pthread_join(Workers[T], NULL);
    for (int I = 0; I < Calls; ++I)
      if (I % KeepEvery)
        free(Blocks[T][I]);
      else
        Kept += Blocks[T][I] != NULL;
  }
  EXPECT(deactivateOverthrower() == Kept);
  printf("%u failed\n", Failed);
}
