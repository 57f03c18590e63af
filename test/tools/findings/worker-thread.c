// The faulty error path runs in a second thread while the first waits for it.
// RUN: %cc -O2 -pthread %s -o %t
// RUN: %exits 1 %overthrow sweep -- %t < /dev/null | FileCheck %s

// CHECK: leak: 16 bytes in 1 block
// CHECK-NEXT: when malloc(400) fails in work
// CHECK: called from run
// CHECK: . 1 finding.

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static int work(void) {
  char *header = malloc(16);
  if (!header)
    return -1;
  char *body = malloc(400);
  if (!body)
    return -1;
  free(body);
  free(header);
  return 0;
}

static void *run(void *failed) {
  *(int *)failed = work();
  return NULL;
}

int main(void) {
  pthread_t thread;
  int failed = 0;
  if (pthread_create(&thread, NULL, run, &failed))
    return 1;
  pthread_join(thread, NULL);
  if (!failed)
    puts("ok");
  return failed ? 1 : 0;
}

// EXPECT: leak work
