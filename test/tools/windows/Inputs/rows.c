#include <stdlib.h>

char **makeRows(void) {
  char **Rows = malloc(sizeof *Rows);
  if (!Rows || !(*Rows = malloc(8)))
    return NULL;
  return Rows;
}
