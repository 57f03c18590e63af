#include <stdlib.h>
#include <string.h>

static int leaks(void) {
  char *Rows[9];
  for (int I = 0; I < 9; ++I)
    if (!(Rows[I] = malloc(24)))
      return 1;
  for (int I = 0; I < 9; ++I)
    free(Rows[I]);
  return 0;
}

static int crashes(void) {
  char *Text = malloc(8);
  *(volatile char *)Text = 0;
  free(Text);
  return 0;
}

static int handles(void) {
  char *Text = strdup("handled");
  if (!Text)
    return 1;
  free(Text);
  return 0;
}

static void givesUp(void) {
  char *Text = malloc(3);
  if (!Text)
    abort();
  free(Text);
}

void *neverCalled(void) { return malloc(5); }

int main(int Count, char **Words) {
  givesUp();
  return handles() || (Count == 1 && (leaks() || leaks() || crashes()));
}
