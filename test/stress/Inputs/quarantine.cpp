// Threads push each other's blocks out of the quarantines.
#include "core/State.h"
#include "options/Options.h"
#include "stress.h"

#include <thread>
#include <vector>

static void churnAllSizes() {
  for (size_t Turn = 0; Turn < 2000; ++Turn) {
    void *volatile Block = realloc(malloc(1 + Turn % 400), 500);
    free(Block);
    if (Turn % 100 == 0)
      churn(100000);
  }
}

int main(int Count, char **) {
  setenv("OT_OPTIONS", "leaks=1", 1);
  __ot::Process.Poisoning = __ot::Process.Supervised;
  std::vector<std::thread> Workers;
  // The options are for one thread to write, which makes a known race.
  for (int T = 0; T < 8; ++T)
    Workers.emplace_back(Count > 1 ? __ot::readOptions : churnAllSizes);
  for (std::thread &Each : Workers)
    Each.join();
}
