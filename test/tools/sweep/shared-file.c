// Trials that write the same file disturb neither each other nor the next one,
// though the error path leaves its lock behind.
// RUN: rm -rf %t && mkdir %t && cd %t && %cc -O1 %s -o locks
// RUN: %exits 1 %overthrow sweep -j 4 --points all -- ./locks < /dev/null | FileCheck %s
// CHECK: file-leak: the file lock.txt is left behind
// CHECK: 8 points tried: 8 faulty. 1 finding.
// RUN: test ! -e lock.txt

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

int main(int Count, char **Arguments) {
  (void)Arguments;
  int Lock = open("lock.txt", O_WRONLY | O_CREAT | O_EXCL, 0600);
  if (Lock < 0)
    __builtin_trap();
  close(Lock);
  for (int I = 0; I < 7 + Count; ++I) {
    void *Block = malloc(1);
    if (!Block)
      return 1;
    free(Block);
  }
  return unlink("lock.txt");
}
