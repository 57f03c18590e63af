// A lock needs no right to write, but trials that tried for it side by side would
// find each other's.
// RUN: rm -rf %t && mkdir %t && cd %t && %cc -O0 -w %s -o program && touch input && exec < input
// RUN: for path in input . -; do %overthrow sweep -j 3 -- ./program $path try | FileCheck %s || exit 1; done
// CHECK: trials ran one at a time, as they all use a lock on
// CHECK: 3 points tried: 3 recovered. No findings.
//
// Those that wait for it go on taking turns by themselves.
// RUN: %overthrow sweep -j 3 --timeout 20 --json r.json -- ./program input && grep '"workers": 3' r.json
// RUN: %overthrow sweep -j 3 --failures once -- ./program input late | FileCheck %s --check-prefix=LATE
// LATE-NOT: only a fresh process may

#include <assert.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <unistd.h>

int main(int Count, char **Words) {
  int File = Words[1][0] == '-' ? 0 : open(Words[1], O_RDONLY);
  const char *Way = Count > 2 ? Words[2] : "wait";
  if (strcmp(Way, "late") != 0)
    assert(flock(File, LOCK_EX | (strcmp(Way, "try") ? 0 : LOCK_NB)) == 0);
  usleep(50000);
  free(malloc(1));
  free(malloc(2));
  free(malloc(3));
  assert(flock(File, LOCK_EX) == 0);
}
