#include <overthrower.h>
#include <stdlib.h>

void *allocateInLibrary(void) {
  pauseOverthrower(1);
#ifdef __cplusplus
  delete new int;
#endif
  return malloc(1);
}
