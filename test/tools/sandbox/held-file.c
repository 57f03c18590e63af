// Each copy removes the file that the original goes on writing. It must come
// back as the same file, even where it cannot be linked into TMPDIR.
// RUN: rm -rf %t && mkdir %t && cd %t && %cc -O0 %s -o program && exec < /dev/null
// RUN: for jobs in 1 2; do env TMPDIR=/dev/shm %overthrow sweep --engine fork -j $jobs -- ./program | FileCheck %s || exit 1; done
// CHECK: fork engine ran 4 trials, and the rerun engine 0.
// CHECK: 4 handled. No findings.
// RUN: ls -A | xargs | grep -x 'out program'

#include <assert.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

int main(void) {
  int Out = creat("out", 0600);
  for (int Size = 1; Size <= 4; ++Size) {
    struct stat Status;
    assert(write(Out, "x", 1) == 1 && !stat("out", &Status) &&
           Status.st_size == Size);
    void *Block = malloc(8);
    if (!Block)
      return close(Out), unlink("out"), 1;
    free(Block);
  }
  return close(Out);
}
