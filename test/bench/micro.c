// micro THREADS TURNS: each thread replaces one of its 1,000 blocks per turn.
#include <pthread.h>
#include <stdint.h>
#include <stdlib.h>

enum { Live = 1000, Smallest = 16, Largest = 512, MostThreads = 16 };

static long Turns;

// Maps 16 random bits to the range below Limit, without a division.
static uint32_t below(uint32_t Limit, uint16_t Bits) {
  return Bits * Limit >> 16;
}

static void *churn(void *Seed) {
  uint64_t State = (uintptr_t)Seed;
  void *volatile Slots[Live] = {0};
  for (long Left = Turns; Left > 0; --Left) {
    State = State * 6364136223846793005U + 1442695040888963407U;
    uint32_t Slot = below(Live, State >> 48);
    free(Slots[Slot]);
    size_t Size = Smallest + below(Largest - Smallest + 1, State >> 32);
    char *Block = (char *)malloc(Size);
    if (!Block)
      abort();
    *Block = 1;
    Slots[Slot] = Block;
  }
  for (int I = 0; I < Live; ++I)
    free(Slots[I]);
  return NULL;
}

int main(int Argc, char **Argv) {
  if (Argc != 3)
    return 2;
  int Count = atoi(Argv[1]);
  if (Count < 1 || Count > MostThreads)
    return 2;
  Turns = atol(Argv[2]);
  pthread_t Threads[MostThreads];
  for (int I = 1; I < Count; ++I)
    if (pthread_create(&Threads[I], NULL, churn, (void *)(uintptr_t)I))
      return 1;
  churn(NULL);
  for (int I = 1; I < Count; ++I)
    pthread_join(Threads[I], NULL);
  return 0;
}
