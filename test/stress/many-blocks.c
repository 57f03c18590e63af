// Ten million blocks are live at once, and a chain of them is at the end.
// REQUIRES: slow
// RUN: env SWEEP_OPTIONS='--failures once --only function:allocateTwice' %every-way %t %cc %s

#include "Inputs/stress.h"

enum { Blocks = 10 * 1000 * 1000 };

static void **volatile Chain;

int main(int Count, char **Arguments) {
  begin(Count, Arguments);
  for (int I = 0; I < Blocks; ++I) {
    void **Link = malloc(sizeof *Link);
    if (!Link)
      continue;
    *Link = Chain;
    Chain = Link;
  }
  allocateTwice();
  if (Activates)
    for (void **Link; (Link = Chain); free(Link))
      Chain = *Link;
  end();
}
