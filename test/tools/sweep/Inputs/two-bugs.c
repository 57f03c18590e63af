#include <stdlib.h>

static void crashes(void) {
  char *Block = malloc(11);
  *(volatile char *)Block = 1;
  free(Block);
}

static void leaks(void) {
  void *Kept = malloc(22), *Other;
  if (!Kept || !(Other = malloc(33)))
    return;
  free(Other);
  free(Kept);
}

void *neverCalled(void) { return malloc(44); }

int main(void) {
#ifndef LEAK_ONLY
  crashes();
#endif
  leaks();
}
