// suite scoped|unscoped STRIDE: 100 tests, which go on after one has failed.
#include "common.h"
#include "document.h"

#include <overthrow/scope.h>

enum { Tests = 100, Records = 18 };

static long Stride;

KEEP_FRAME static void *sampledMalloc(size_t Size) { return malloc(Size); }

static void *allocate(size_t Size) {
  return isSampled(Stride) ? sampledMalloc(Size) : malloc(Size);
}

static bool runTest(void) {
  char *Text = makeDocument(Records);
  bool Ok = Text && roundTrip(Text);
  free(Text);
  return Ok;
}

int main(int Argc, char **Argv) {
  if (Argc != 3 || (Stride = atol(Argv[2])) < 1)
    return 2;
  bool Scoped = strcmp(Argv[1], "scoped") == 0;
  cJSON_Hooks Hooks = {allocate, free};
  cJSON_InitHooks(&Hooks);
  int Failures = 0;
  for (int I = 0; I < Tests; ++I) {
    char Name[32];
    snprintf(Name, sizeof Name, "test%d", I);
    if (Scoped)
      OT_BEGIN_TEST(Name);
    bool Failed = !runTest();
    if (Scoped)
      OT_END_TEST(Failed);
    Failures += Failed;
  }
  return Failures != 0;
}
