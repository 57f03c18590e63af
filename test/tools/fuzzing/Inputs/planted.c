// Crashes only for an input that starts with "OT!", and only if the second of
// that record's allocations fails.
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

static void keepRecord(void) {
  char *volatile Name = malloc(8);
  if (!Name)
    return;
  char *volatile Value = malloc(24);
  Value[0] = 1;
  free(Value);
  free(Name);
}

int LLVMFuzzerTestOneInput(const uint8_t *Data, size_t Size) {
  static char *Table;
  if (!Table && !(Table = malloc(256)))
    abort();
  for (size_t I = 0; I < Size && I < 4; ++I)
    free(malloc(Data[I] + 1));
  if (Size >= 3 && Data[0] == 'O')
    if (Data[1] == 'T')
      if (Data[2] == '!')
        keepRecord();
  return 0;
}
