// Where a copy would differ from a fresh process, it is made the same or the
// point is rerun.
// RUN: rm -rf %t && mkdir %t && cd %t && %cc -O0 -w %s -o program && echo abcd > input && exec < /dev/null
// RUN: for way in twins wiped locked; do %python %S/Inputs/agree.py -- ./program $way || exit 1; done | FileCheck %s
// CHECK: twins: fork=1 rerun=0 reasons=[] findings=[]
// CHECK: wiped: fork=0 rerun=1 reasons=[the program has memory that a fork would wipe or leave out] findings=[]
// CHECK: locked: fork=0 rerun=1 reasons=[the copy was about to wait or to act outside itself] findings=[]

#include <assert.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/syscall.h>
#include <unistd.h>

int main(int Count, char **Words) {
  int One = open("input", O_RDWR), Twin = dup(One),
      Other = open("input", O_RDONLY);
  // Not through mmap, which would be a point.
  char *Page = (char *)syscall(SYS_mmap, NULL, 4096, PROT_READ | PROT_WRITE,
                               MAP_PRIVATE | MAP_ANONYMOUS, -1, 0L);
  int Locks = strcmp(Words[1], "locked") == 0;
  if (strcmp(Words[1], "wiped") == 0)
    madvise(Page, 4096, MADV_WIPEONFORK);
  if (Locks)
    lockf(One, F_LOCK, 0);
  Page[0] = '!';
  free(malloc(8));
  read(One, Page + 1, 1);
  read(Twin, Page + 2, 1);
  read(Other, Page + 3, 1);
  assert(strcmp(Page, "!aba") == 0 && (!Locks || lockf(One, F_LOCK, 0) == 0));
}
