// Generates JSON, and takes it through cJSON.
#ifndef OT_BENCH_DOCUMENT_H
#define OT_BENCH_DOCUMENT_H

#include <cjson/cJSON.h>

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// Returns an array of records as cJSON would print it, or null.
static inline char *makeDocument(int Records) {
  enum { RecordLimit = 200 };
  char *Text = (char *)malloc((size_t)Records * RecordLimit + sizeof "[]");
  if (!Text)
    return NULL;
  char *End = stpcpy(Text, "[");
  for (int I = 0; I < Records; ++I)
    End += snprintf(End, RecordLimit,
                    "%s{\"id\":%d,\"name\":\"item %d\",\"active\":true,"
                    "\"tags\":[\"red\",\"green\",\"blue\"],"
                    "\"place\":{\"city\":\"Springfield\",\"x\":%d.5,\"y\":%d},"
                    "\"note\":null}",
                    I ? "," : "", I, I, I % 360, I % 90);
  stpcpy(End, "]");
  return Text;
}

// Parses, prints and deletes. Returns false if memory ran out, and aborts if
// the text changed.
static inline bool roundTrip(const char *Text) {
  cJSON *Tree = cJSON_Parse(Text);
  if (!Tree)
    return false;
  char *Printed = cJSON_PrintUnformatted(Tree);
  cJSON_Delete(Tree);
  if (!Printed)
    return false;
  if (strcmp(Printed, Text) != 0)
    abort();
  cJSON_free(Printed);
  return true;
}

#endif
