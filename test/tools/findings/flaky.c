// The error path crashes only the first time. What it writes lies outside the
// folders that are restored after a trial.
// RUN: rm -rf %t && mkdir -p %t/work %t/tmp && cd %t/work && %cc -O1 %s -o once
// RUN: %exits 1 env TMPDIR=%t/tmp %overthrow sweep --json r.json -- ./once %t/seen < /dev/null | FileCheck %s
// CHECK: crash: null pointer dereference
// CHECK: flaky: a fresh rerun did not show it again
// RUN: grep '"flaky": true' r.json

#include <stdlib.h>
#include <sys/stat.h>

int main(int Count, char **Arguments) {
  char *Block = malloc(1);
  if (!Block && mkdir(Arguments[Count - 1], 0700))
    return 1;
  *(volatile char *)Block = 1;
  free(Block);
}
