// Exits 0 only if an allocation inside the C++ library can be made to fail.
#include <cstdlib>
#include <new>
#include <overthrower.h>
#include <string>

int main() {
  setenv("OVERTHROWER_STRATEGY", "pulse", 1);
  setenv("OVERTHROWER_DELAY", "0", 1);
  setenv("OVERTHROWER_DURATION", "1", 1);
  int Status = 1;
  activateOverthrower();
  try {
    std::string Text;
    Text.reserve(100);
  } catch (const std::bad_alloc &) {
    Status = 0;
  }
  deactivateOverthrower();
  return Status;
}
