// Careless tests, given a framework's MUST. They leak when it fails, pass on a
// null, and never check their own allocation.
#include "names.h"

#include <stdlib.h>
#include <string.h>

#define ADDS                                                                   \
  struct names *list = names_new();                                            \
  char *volatile own = (char *)malloc(4);                                      \
  strcpy(own, "Ada");                                                          \
  MUST(names_add(list, own, "Lovelace") == 0);                                 \
  MUST(names_count(list) == 1);                                                \
  free(own);                                                                   \
  names_free(list);

#define GREETS                                                                 \
  char *text = names_greeting("Ada");                                          \
  MUST(strcmp(text, "hi Ada") == 0);                                           \
  free(text);
