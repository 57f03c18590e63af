// What the programs of every-way.sh share.
#ifndef OT_TEST_STRESS_H
#define OT_TEST_STRESS_H

#include "../../runtime/Inputs/expect.h"

static int HasBug, Activates;

static inline void begin(int Count, char **Arguments) {
  HasBug = strcmp(Arguments[Count - 1], "bug") == 0;
  Activates = strcmp(Arguments[Count - 1], "activate") == 0;
  if (Activates)
    activateOverthrower();
}

static inline void end(void) {
  if (Activates)
    EXPECT(deactivateOverthrower() == 0);
}

static inline void churn(size_t Size) {
  char *volatile Block = (char *)malloc(Size);
  if (Block)
    Block[Size - 1] = 1;
  free(Block);
}

__attribute__((noinline)) static void allocateTwice(void) {
  void *volatile First = malloc(77);
  void *volatile Second = First ? malloc(1) : NULL;
  if (Second || !HasBug)
    free(First);
  First = NULL;
  free(Second);
}

#endif
