// The plugin and the archive are enough, with the program's own declarations.
// RUN: %clang -fpass-plugin=%plugin %s %runtime -o %t
// RUN: llvm-readelf --needed-libs %t | not grep -F 'c++'
// RUN: env OVERTHROWER_STRATEGY=step OVERTHROWER_DELAY=1 %t 2>&1 | FileCheck %s
// CHECK: 5 bytes from allocation 1: malloc in main {{.*}}bare-plugin.c

// Until it is activated, the runtime fails nothing and says nothing.
// RUN: %fail-all %t dormant 2>&1 | count 0

#include <stdlib.h>

__attribute__((weak)) void activateOverthrower(void);
__attribute__((weak)) unsigned deactivateOverthrower(void);

int main(int Argc, char **Argv) {
  if (Argc > 1)
    return !malloc(1);
  activateOverthrower();
  void *First = malloc(5), *Second = malloc(5);
  return !(deactivateOverthrower() == 1 && First && !Second);
}
