// A child that inherited a held lock would hang.
// RUN: %cc -pthread %s -o %t
// RUN: env OVERTHROWER_STRATEGY=random OVERTHROWER_SEED=1 OVERTHROWER_DUTY_CYCLE=4 %t

#include "Inputs/expect.h"
#include <pthread.h>
#include <stdatomic.h>
#include <sys/wait.h>

static atomic_int Stop;

static void *churn(void *Unused) {
  while (!Stop)
    mallocFails();
  return NULL;
}

int main(void) {
  pthread_t Workers[2];
  activateOverthrower();
  for (int T = 0; T < 2; ++T)
    EXPECT(pthread_create(&Workers[T], NULL, churn, NULL) == 0);
  for (int Round = 0; Round < 30; ++Round) {
    pid_t Child = fork();
    if (Child == 0) {
      int Failed = 0;
      for (int I = 0; I < 200; ++I)
        Failed += mallocFails();
      EXPECT(Failed > 0 && Failed < 200);
      // This takes every lock of the table. Each worker may have held a block.
      EXPECT(deactivateOverthrower() <= 2);
      _exit(0);
    }
    int Status;
    EXPECT(waitpid(Child, &Status, 0) == Child && Status == 0);
  }
  Stop = 1;
  for (int T = 0; T < 2; ++T)
    pthread_join(Workers[T], NULL);
  EXPECT(deactivateOverthrower() == 0);
}
