// The workers share one pass through a program that is slow to reach its points.
// A pipe counts the runs, of which two are the clean ones.
// RUN: rm -rf %t && mkdir %t && cd %t && %cc -O0 -w %s -o program && exec < /dev/null
// RUN: %overthrow sweep -j3 -- ./program plain 3>&1 > log | wc -c | grep -x 3
// RUN: FileCheck %s < log
// CHECK: fork engine ran 6 trials, and the rerun engine 0.
//
// Each copy waits for all three to have started, so they must run side by side.
// RUN: %python %S/Inputs/meet.py 3 overthrow sweep -j3 --timeout 20 -- ./program meet 3> /dev/null | FileCheck %s
//
// Where a snapshot cannot part from the original, each worker then makes a pass.
// If the clean runs have shown that, no shared one is tried before.
// RUN: %overthrow sweep -j3 -- ./program descriptors 3>&1 > log | wc -c | grep -x 6
// RUN: FileCheck %s < log
// RUN: %overthrow sweep -j3 -- ./program memfd 3>&1 > log | wc -c | grep -x 6
// RUN: FileCheck %s < log
// RUN: %overthrow sweep -j3 -- ./program pages 3>&1 > log | wc -c | grep -x 6
// RUN: FileCheck %s < log
// RUN: %overthrow sweep -j3 -- ./program tmpfile 3>&1 > log | wc -c | grep -x 5
// RUN: FileCheck %s < log

#define _GNU_SOURCE
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

#define POINT                                                                  \
  if (!(Block = malloc(8)))                                                    \
    return giveUp(Words[1]);                                                   \
  free(Block)

static int giveUp(const char *Way) {
  while (strcmp(Way, "meet") == 0 && access("met", F_OK) != 0)
    usleep(1000);
  return 1;
}

int main(int Count, char **Words) {
  write(3, "x", 1);
  usleep(200000);
  if (strcmp(Words[1], "memfd") == 0)
    memfd_create("scratch", 0);
  if (strcmp(Words[1], "tmpfile") == 0)
    open(".", O_TMPFILE | O_RDWR, 0600);
  for (int I = 0; I < 65 && strcmp(Words[1], "descriptors") == 0; ++I)
    open("program", O_RDONLY);
  // Not through mmap, which would be a point.
  if (strcmp(Words[1], "pages") == 0)
    syscall(SYS_mmap, NULL, 4096, PROT_READ, MAP_SHARED | MAP_ANONYMOUS, -1,
            0L);
  void *Block;
  POINT;
  POINT;
  POINT;
  POINT;
  POINT;
  POINT;
  return 0;
}
