// A function that loses what it is handed is one bug, whoever calls it.
// RUN: %cc -O2 %s -o %t && %exits 1 %overthrow sweep -- %t < /dev/null | FileCheck %s

#include <stdlib.h>
#include <string.h>

static struct entry {
  char *Name;
  struct entry *Next;
} *Head;

static int take(char *Name) {
  if (!Name)
    return -1;
  // CHECK: after it was handed to take {{.*}}receiver-loses.c:[[@LINE+1]]
  struct entry *Added = malloc(sizeof *Added);
  if (!Added)
    return -1;
  *Added = (struct entry){Name, Head};
  Head = Added;
  return 0;
}

int main(void) {
  if (take(strdup("a")))
    return 1;
  if (take(strdup("b")))
    return 1;
  return take(strdup("c")) != 0;
}
// CHECK: 3 faulty. 1 finding.
