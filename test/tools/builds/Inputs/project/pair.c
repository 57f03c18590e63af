#include <stdlib.h>

// Loses the first block when the second allocation fails.
char **make_pair(void) {
  char **Pair = malloc(sizeof *Pair);
  if (!Pair)
    return NULL;
  *Pair = malloc(24);
  return *Pair ? Pair : NULL;
}
