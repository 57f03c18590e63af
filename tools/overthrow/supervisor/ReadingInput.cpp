#include "supervisor/ReadingInput.h"

#include "supervisor/Interrupts.h"
#include "support/Clock.h"
#include "support/Text.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <fmt/format.h>

namespace ot {

static const Stopwatch SinceLaunch;
static double TimeLimit = INFINITY;

void ReadingInput::setTimeLimit(double Seconds) { TimeLimit = Seconds; }

ReadingInput::ReadingInput(const std::string &Path) {
  // A suite reads its plan again for each process, even near the limit or after
  // a signal, and then has a report to write.
  double Deadline = std::max(TimeLimit, SinceLaunch.seconds() + 1);
  int Interrupt = interruption() ? -1 : interruptDescriptor();
  Watcher = std::thread([=] {
    std::vector<bool> Ready;
    do
      Ready = awaitReadable({Done.Reader.get(), Interrupt},
                            Deadline - SinceLaunch.seconds());
    while (!Ready[0] && !Ready[1] && SinceLaunch.seconds() < Deadline);
    if (Ready[0])
      return;
    writeAll(StandardError,
             fmt::format("overthrow: incomplete: {} while reading '{}'\n",
                         Ready[1] ? "the run was interrupted"
                                  : "the time limit was reached",
                         printable(Path)));
    std::_Exit(ExitStatus);
  });
}

ReadingInput::~ReadingInput() {
  Done.Writer.reset();
  Watcher.join();
}

} // namespace ot
