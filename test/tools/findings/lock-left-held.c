// The error path returns with the mutex held, and the next caller waits for
// ever.
// RUN: %cc -O2 -pthread %s -o %t
// RUN: %exits 1 %overthrow sweep --timeout 1 -- %t < /dev/null | FileCheck %s

// CHECK: hang: a thread waits for a mutex that is never unlocked
// CHECK: a thread is stuck in main
// CHECK: the mutex was locked in add_entry
// CHECK: . 1 finding.

#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
static struct entry {
  struct entry *next;
} *entries;

static int add_entry(void) {
  pthread_mutex_lock(&lock);
  struct entry *e = malloc(sizeof *e);
  if (!e)
    return -1;
  e->next = entries;
  entries = e;
  pthread_mutex_unlock(&lock);
  return 0;
}

int main(void) {
  int failed = add_entry();
  pthread_mutex_lock(&lock);
  free(entries);
  entries = NULL;
  pthread_mutex_unlock(&lock);
  if (!failed)
    puts("ok");
  return failed ? 1 : 0;
}

// EXPECT: hang|lock-held add_entry
