// A copy that spins is judged, and one that runs away has its point rerun. The original
// goes on to the next point.
// RUN: %cc -O0 %s -o %t
// RUN: %python %S/Inputs/agree.py --failures once --timeout 0.3 -- %t hang | FileCheck %s --check-prefix=HANG
// RUN: %python %S/Inputs/agree.py --failures once --target-memory 80 -- %t runaway | FileCheck %s --check-prefix=RUNAWAY
// The same in a pass that the workers share.
// RUN: for way in hang blocked runaway; do %python %S/Inputs/agree.py -j2 --failures once --timeout 0.3 --target-memory 80 -- %t $way || exit 1; done | FileCheck %s --check-prefix=SHARED
// SHARED: hang: fork=2 rerun=0 reasons=[] findings=[hang] {{.*}}runs=4
// SHARED: blocked: fork=1 rerun=1 reasons=[the copy had to be stopped] findings=[hang] {{.*}}runs=5
// SHARED: runaway: fork=1 rerun=1 reasons=[the copy had to be stopped] findings=[] {{.*}}runs=5
// HANG: fork=2 rerun=0 reasons=[] findings=[hang]
// RUNAWAY: fork=1 rerun=1 reasons=[the copy had to be stopped] findings=[] {{.*}}stopped_for_memory=1

#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

int main(int argc, char **argv) {
  write(9, "x", 1);
  usleep(60000); // Makes a pass worth sharing.
  void *block = malloc(8);
  if (!block && strcmp(argv[1], "hang") == 0)
    for (;;) {
    }
  if (!block && strcmp(argv[1], "blocked") == 0)
    sleep(30);
  if (!block) {
    // Bounded, in case nothing stops it.
    mmap(NULL, 160 << 20, PROT_READ | PROT_WRITE,
         MAP_PRIVATE | MAP_ANONYMOUS | MAP_POPULATE, -1, 0);
    sleep(30);
  }
  free(block);
  // This copy is still there when the other is stopped.
  if (!(block = malloc(16)))
    usleep(150000);
  free(block);
  return 0;
}
