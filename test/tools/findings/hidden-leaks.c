// RUN: %cc -O1 %s -o %t && exec < /dev/null
// RUN: for way in global heap strtok; do %exits 1 %overthrow sweep -- %t $way | FileCheck %s || exit 1; done
// CHECK: the block allocated in lose
// CHECK: . 1 finding.

// RUN: %exits 1 %overthrow sweep -- %t more | FileCheck %s --check-prefix=MORE
// MORE-DAG: leak: 24 bytes in 1 block ({{.*}}with nothing failed)
// MORE-DAG: leak: 48 bytes in 2 blocks, where the clean run loses 1
// MORE: . 2 findings.

#include <stdlib.h>
#include <string.h>

enum { Size = 24, Many = 3000 };
static void *volatile *Stale;
static void *volatile Globals[Many];

static void lose(int UsesStrtok, int Always) {
  char *Text = malloc(Size);
  if (!Text)
    return;
  if (UsesStrtok)
    strtok(strcpy(Text, "a b"), " ");
  void *Other = malloc(1000);
  if (!Other)
    return;
  free(Other);
  if (!Always)
    free(Text);
}

int main(int Count, char **Words) {
  int IsGlobal = strcmp(Words[1], "global") == 0;
  if (IsGlobal || strcmp(Words[1], "heap") == 0) {
    if (!(Stale = IsGlobal ? Globals : malloc(sizeof Globals)))
      return 1;
    // Far more than the quarantine holds, so their addresses come round again.
    for (int I = 0; I < 10 * Many; ++I)
      free(Stale[I % Many] = malloc(Size));
  }
  volatile int Turns = strcmp(Words[1], "more") == 0 ? 2 : 1;
  for (volatile int Turn = 0; Turn < Turns; ++Turn)
    lose(strcmp(Words[1], "strtok") == 0, Turns == 2 && Turn == 0);
}
