// The findings and their ids are the same with and without autofree.
// RUN: rm -rf %t && mkdir -p %t/off %t/on
// RUN: %cc -w %s -o %t/off/program
// RUN: %cc -w --ot-autofree %s -o %t/on/program
// RUN: for Build in off on; do cd %t/$Build && %exits 1 %overthrow sweep --json sweep.json -- ./program < /dev/null > sweep.txt && %exits 1 %overthrow run --json run.json -- ./program always 2> run.txt && grep -h '"id"' sweep.json run.json > ids || exit 1; done
// RUN: diff %t/off/ids %t/on/ids
// RUN: FileCheck %s --check-prefix=SWEPT < %t/on/sweep.txt
// RUN: FileCheck %s --check-prefix=ALONE < %t/on/run.txt

// SWEPT-DAG: leak: 24 bytes in 1 block
// SWEPT-DAG: when malloc(7) fails
// ALONE-DAG: leak: 24 bytes in 1 block
// ALONE-DAG: leak: 30 bytes in 3 blocks
// ALONE-DAG: leak: 13 bytes in 2 blocks

#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static void recover(void) { malloc(24); }

static void loop(void) {
  for (int Turn = 0; Turn < 3; ++Turn) {
    char *Block = malloc(10);
    if (Block)
      *Block = 1;
  }
}

static void owner(void) {
  char **Outer = malloc(sizeof *Outer);
  if (Outer)
    *Outer = strdup("name");
}

static void unchecked(void) {
  volatile char *Block = malloc(7);
  *Block = 1;
}

int main(int Count, char **Arguments) {
  void *Block = malloc(1);
  if (!Block || Count > 1)
    recover();
  free(Block);
  if (Count == 1) {
    unchecked();
    return 0;
  }
  loop();
  owner();
  // The child does not answer for what its parent lost.
  if (fork())
    wait(NULL);
}
