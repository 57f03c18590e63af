#include <stdlib.h>
#include <string.h>

int main(void) {
  char *text = malloc(4), *larger;
  if (!text)
    return 1;
  if ((larger = realloc(text, 6)))
    text = larger;
  memcpy(text, "hello", 6);
  free(text);
  return 0;
}
