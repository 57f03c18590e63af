// RUN: %cc -pthread %s -o %t
// RUN: env OVERTHROWER_STRATEGY=step OVERTHROWER_DELAY=1 %t 2>&1 | FileCheck %s --implicit-check-not=warning

#include "Inputs/expect.h"
#include <pthread.h>

static void expectSpared(int Count) {
  while (Count--)
    EXPECT(!mallocFails());
  EXPECT(mallocFails());
}

static void *failInThread(void *Unused) {
  expectSpared(0);
  return NULL;
}

int main(void) {
  activateOverthrower();
  // Spared calls do not use up the delay, and their blocks are not reported.
  pauseOverthrower(2);
  EXPECT(malloc(1));
  expectSpared(1 + 1);
  resumeOverthrower();

  pauseOverthrower(0);
  pthread_t Thread;
  EXPECT(pthread_create(&Thread, NULL, failInThread, NULL) == 0);
  pthread_join(Thread, NULL);
  // A used-up pause still hides the one outside it.
  pauseOverthrower(1);
  expectSpared(1);
  resumeOverthrower();
  for (int I = 0; I < 100; ++I)
    EXPECT(!mallocFails());
  resumeOverthrower();

  for (int Depth = 1; Depth <= 16; ++Depth)
    pauseOverthrower(Depth);
  fputs("full\n", stderr);
  // CHECK: full
  pauseOverthrower(40);
  // CHECK-NEXT: warning: pauseOverthrower nests more than 16 deep
  for (int Depth = 16; Depth >= 1; --Depth) {
    expectSpared(Depth == 16 ? 40 : Depth);
    resumeOverthrower();
  }
  fputs("empty\n", stderr);
  // CHECK-NEXT: empty
  resumeOverthrower();
  // CHECK-NEXT: warning: resumeOverthrower without a pause
  expectSpared(0);

  pauseOverthrower(0);
  EXPECT(deactivateOverthrower() == 0);
  activateOverthrower();
  expectSpared(1);
  // Activating again restarts the count.
  activateOverthrower();
  expectSpared(1);
  EXPECT(deactivateOverthrower() == 0);
}
