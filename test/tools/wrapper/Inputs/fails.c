// Exits 0 only if it is instrumented and linked with the runtime.
#include <overthrower.h>
#include <stdlib.h>

int main(void) {
  setenv("OVERTHROWER_STRATEGY", "step", 1);
  setenv("OVERTHROWER_DELAY", "0", 1);
  activateOverthrower();
  void *Block = malloc(24);
  deactivateOverthrower();
  return Block != NULL;
}
