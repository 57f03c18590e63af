// Chains in passes that the workers share.
// RUN: rm -rf %t && mkdir %t && cd %t && %cc -O0 -w %s -o program && exec < /dev/null
//
// Those with one first point run side by side: each waits until three have begun.
// RUN: %python %S/Inputs/meet.py 3 overthrow sweep -j3 --timeout 20 --depth 2 --failures once -- ./program short | FileCheck %s --check-prefix=SHORT
// SHORT: fork engine ran 7 trials, and the rerun engine 0.
//
// A long error path has a pass of its own: two clean runs, two passes and a
// confirmation.
// RUN: %python %S/Inputs/agree.py -j2 --depth 2 --failures once -- ./program long | FileCheck %s --check-prefix=LONG
// LONG: fork=36 rerun=0 reasons=[] findings=[crash] {{.*}}runs=5
//
// If the sandbox has ended a child on that path, the pass's state is false.
// RUN: %python %S/Inputs/agree.py -j2 --depth 2 --failures once -- ./program child | FileCheck %s --check-prefix=CHILD
// CHILD: fork=2 rerun=34 {{.*}} findings=[crash]

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#define POINT                                                                  \
  if (!(Block = malloc(8)))                                                    \
    return giveUp(Way);                                                        \
  free(Block);
#define FOUR POINT POINT POINT POINT
#define SIXTEEN FOUR FOUR FOUR FOUR

static int giveUp(const char *Way) {
  while (strcmp(Way, "short") == 0 && access("met", F_OK) != 0)
    usleep(1000);
  return 1;
}

static int recover(const char *Way) {
  char *Block;
  if (strcmp(Way, "short") == 0) {
    FOUR return 1;
  }
  int IsSaved = strcmp(Way, "child") != 0 || system(": > note; rm note") == 0;
  SIXTEEN SIXTEEN Block = malloc(8);
  if (IsSaved)
    *Block = 0;
  free(Block);
  return 1;
}

int main(int Count, char **Words) {
  write(9, "x", 1);
  void *Block = malloc(8);
  if (!Block)
    return recover(Words[1]);
  free(Block);
  // With fewer than three points, none would be forked.
  for (int Turn = 0; Turn < 2; ++Turn) {
    if (!(Block = malloc(8)))
      return 1;
    free(Block);
  }
  usleep(600000); // Makes a pass worth sharing.
  return 0;
}
