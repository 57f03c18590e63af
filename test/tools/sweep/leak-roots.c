// A leak is reported by its root, even in a cycle, with all that hangs from it.
// The clean run's own leak stands once, and is charged to no trial.
// RUN: %cc -O2 %s -o %t && %exits 1 %overthrow sweep -- %t < /dev/null | FileCheck %s

#include <stdlib.h>

struct node {
  struct node *Next;
  char Data[16];
};

int main(void) {
  // CHECK: leak: 5 bytes in 1 block ({{.*}}; with nothing failed)
  // CHECK-NEXT: allocated in main {{.*}}leak-roots.c:[[@LINE+1]]
  if (!malloc(5))
    return 1;
  // CHECK: leak: 48 bytes in 2 blocks ({{.*}}; 1 trial)
  // CHECK: allocated in main {{.*}}leak-roots.c:[[@LINE+1]]
  struct node *First = malloc(sizeof *First);
  if (!First)
    return 1;
  if (!(First->Next = malloc(sizeof *First))) {
    free(First);
    return 1;
  }
  First->Next->Next = First;
  void *Last = malloc(1);
  if (!Last)
    return 1;
  free(Last);
  free(First->Next);
  free(First);
}
// CHECK: 4 points tried: 3 handled, 1 faulty. 2 findings.
