// The forking run ends after its last point, unless the program has something to
// tidy up that the sandbox cannot undo. A pipe counts the runs that get there.
// RUN: rm -rf %t && mkdir %t && cd %t && %cc -O0 %s -o program
// RUN: exec < /dev/null
// RUN: %overthrow sweep -j1 --engine fork -- ./program 3>&1 > log | wc -c | grep -x 2
// RUN: %overthrow sweep -j1 --engine fork -- ./program always 3>&1 > log | wc -c | grep -x 4

#include <stdlib.h>
#include <unistd.h>

int main(int Argc, char **Argv) {
  void *Block = malloc(1);
  if (Block || Argc > 1)
    write(3, "x", 1);
  free(Block);
  return !Block;
}
