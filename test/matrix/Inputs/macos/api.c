#include <overthrower.h>
#include <stdlib.h>

int main(void) {
  activateOverthrower();
  free(malloc(1));
#ifdef __cplusplus
  delete new int;
#endif
  return deactivateOverthrower();
}
