#include "cJSON_Utils.h"

#include <stdio.h>

int main(void) {
  cJSON *doc = cJSON_Parse("{\"user\": {\"name\": \"Ada\"}}");
  if (!doc)
    return 1;
  cJSON *name = cJSONUtils_GetPointer(doc, "/user/name");
  char *path = cJSONUtils_FindPointerFromObjectTo(doc, name);
  cJSON_Delete(doc);
  if (!path)
    return 1;
  puts(path);
  cJSON_free(path);
  return 0;
}
