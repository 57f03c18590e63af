// Runs a command under the supervisor, with nothing failed.
#include "trial/Runner.h"

int main(int Count, char **Words) {
  ot::Governor Watchdog({});
  ot::Runner Own({Words + 1, Words + Count}, ot::trialEnvironment(), Watchdog);
  return Own.run({}, {}).Ended.Status != 0;
}
