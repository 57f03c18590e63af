#include <stdio.h>
#include <stdlib.h>

/* If a row cannot be had, the rows before it are lost. */
static char **make_rows(int count) {
  char **rows = calloc(count, sizeof *rows);
  if (!rows)
    return NULL;
  for (int i = 0; i < count; i++) {
    rows[i] = malloc(24);
    if (!rows[i]) {
      free(rows);
      return NULL;
    }
  }
  return rows;
}

int main(void) {
  enum { count = 41 };
  char **rows = make_rows(count);
  if (!rows)
    return 1;
  for (int i = 0; i < count; i++)
    free(rows[i]);
  free(rows);
  puts("ok");
  return 0;
}
