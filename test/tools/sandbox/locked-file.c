// A lock needs no right to write, but trials that took it side by side would see
// each other's.
// RUN: rm -rf %t && mkdir %t && cd %t && %cc -O0 -w %s -o program && touch input && exec < /dev/null
// RUN: %clang %S/Inputs/refuse.c -lseccomp -o refuse
// RUN: for engine in fork rerun; do %overthrow sweep --engine $engine -j 3 -- ./program input | FileCheck %s || exit 1; done
// RUN: %overthrow sweep --engine rerun -j 3 -- ./program . | FileCheck %s
// CHECK: 3 points tried: 3 recovered. No findings.
// RUN: ./refuse EPERM unshare -- %overthrow sweep -j 3 -- ./program input | grep 'one at a time, as they all use input'

#include <assert.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/file.h>
#include <unistd.h>

int main(int Count, char **Words) {
  assert(flock(open(Words[1], O_RDONLY), LOCK_EX | LOCK_NB) == 0);
  usleep(50000);
  free(malloc(1));
  free(malloc(2));
  free(malloc(3));
}
