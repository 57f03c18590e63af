// RUN: %cc -O1 %s -o %t && exec < /dev/null

// One that outlives the command for a while is swept.
// RUN: %exits 1 %overthrow sweep -- %t 1200 | grep 'it crashes in main'

// RUN: %exits 3 %overthrow sweep -- %t 100000 | FileCheck %s
// CHECK: incomplete: a process of {{.*}} outlived the command and had to be killed

// So is a child with no environment.
// RUN: %exits 1 %overthrow sweep -- env -i %t 0 | grep 'it crashes in main'

#include <stdlib.h>
#include <unistd.h>

int main(int Count, char **Words) {
  free(malloc(1));
  if (fork())
    return 0;
  setsid();
  usleep(1000 * atoi(Words[1]));
  char *Block = malloc(2);
  *(volatile char *)Block = 1;
  free(Block);
}
