#include <stdlib.h>

char **make_pair(void);

int main(void) {
  char **Pair = make_pair();
  if (!Pair)
    return 1;
  free(*Pair);
  free(Pair);
  return 0;
}
