// A copy's store must not reach a mapped file, however the mapping came about.
// Only the error path stores, so the original would see a store that got out.
// RUN: rm -rf %t && mkdir %t && cd %t && %cc -O0 %s -o program && exec < /dev/null
// RUN: for way in protect replace; do \
// RUN:   %overthrow sweep -j1 --engine fork --failures once --only function:attempt -- ./program $way || true; \
// RUN:   test ! -e seen || { echo "$way: the original saw a copy's store"; rm seen; }; \
// RUN: done > lines
// RUN: FileCheck %s < lines
// RUN: not grep 'original saw' lines >&2
// CHECK-COUNT-2: 4 points tried: {{.*}} No findings.

#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

static int attempt(void) {
  void *block = malloc(8);
  int failed = !block;
  free(block);
  return failed;
}

int main(int argc, char **argv) {
  int file = open("data", O_RDWR | O_CREAT | O_TRUNC, 0600);
  ftruncate(file, 4096);
  int replace = strcmp(argv[1], "replace") == 0, both = PROT_READ | PROT_WRITE;
  char *page = mmap(NULL, 4096, PROT_READ, MAP_SHARED, file, 0);
  for (int i = 0; i < 4; ++i) {
    // The total size of the mappings stays the same.
    if (replace && i == 3)
      mmap(page, 4096, both, MAP_SHARED | MAP_FIXED, file, 0);
    if (attempt()) {
      if (!replace)
        mprotect(page, 4096, both);
      if (!replace || i == 3)
        *page = 1;
      munmap(page, 4096);
      close(file);
      return 1;
    }
  }
  if (*page)
    close(creat("seen", 0600));
  munmap(page, 4096);
  close(file);
  return 0;
}
