#include <stdlib.h>
int work(void) {
  char *First = malloc(8);
  if (!First)
    return 1;
  char *Second = malloc(16);
  if (!Second)
    return 1;
  free(First);
  free(Second);
  return 0;
}
