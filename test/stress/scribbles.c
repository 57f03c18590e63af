// A trial can overwrite the memory that it shares with the tool. Its point is
// then not judged, and the sweep goes on.
// RUN: %cc -O1 %s -o %t && exec < /dev/null
// RUN: for engine in fork rerun; do for byte in 0 1 203 255; do \
// RUN:   %exits 1 %overthrow sweep --engine $engine -- %t $byte bug | FileCheck %s || exit 1; \
// RUN: done; done
// CHECK: leak: 77 bytes
// CHECK: 1 point not judged: the runtime's records were overwritten
// CHECK: 1 finding

#include "Inputs/stress.h"

static void *findChannel(void) {
  void *Start = NULL;
  FILE *Maps = fopen("/proc/self/maps", "r");
  if (!Maps)
    exit(1);
  for (char Line[512]; !Start && fgets(Line, sizeof Line, Maps);)
    if (strstr(Line, "overthrow-channel"))
      sscanf(Line, "%p", &Start);
  fclose(Maps);
  return Start;
}

int main(int Count, char **Arguments) {
  begin(Count, Arguments);
  void *Channel = findChannel();
  EXPECT(Channel);
  if (mallocFails()) {
    memset(Channel, atoi(Arguments[1]), 1 << 16);
    _exit(0);
  }
  allocateTwice();
}
