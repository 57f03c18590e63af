// Only the two clean runs allocate at the second site. Their marks lie outside
// the folders that are restored.
// RUN: rm -rf %t && mkdir -p %t/work %t/tmp && cd %t/work && %cc -O1 %s -o once
// RUN: %exits 3 env TMPDIR=%t/tmp %overthrow sweep -- ./once %t/first %t/second < /dev/null | FileCheck %s
// CHECK: incomplete: 1 point not judged: the trial did not reach its point again
// CHECK: No findings, but the sweep is incomplete.

#include <stdlib.h>
#include <sys/stat.h>

int main(int Count, char **Arguments) {
  free(malloc(1));
  if (!mkdir(Arguments[1], 0700) || !mkdir(Arguments[Count - 1], 0700))
    free(malloc(2));
}
