#include "names.h"

#include <stdlib.h>
#include <string.h>

struct names {
  char *parts[16];
  int count;
};

struct names *names_new(void) { return calloc(1, sizeof(struct names)); }

void names_free(struct names *list) {
  for (int i = 0; list && i < list->count; ++i)
    free(list->parts[i]);
  free(list);
}

int names_add(struct names *list, const char *first, const char *last) {
  char *one = strdup(first);
  if (!one)
    return -1;
  char *two = strdup(last);
  if (!two)
    return -1; // The first is lost.
  list->parts[list->count++] = one;
  list->parts[list->count++] = two;
  return 0;
}

int names_count(const struct names *list) { return list->count / 2; }

char *names_greeting(const char *name) {
  char *text = malloc(strlen(name) + 4); // Not checked.
  strcpy(text, "hi ");
  return strcat(text, name);
}
