#include "supervisor/ReadingInput.h"

#include "support/Clock.h"
#include "support/Descriptor.h"
#include "support/Text.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <optional>
#include <unistd.h>

namespace ot {

static const Stopwatch SinceLaunch;
static std::optional<double> TimeLimit;
static std::string Subject;

static void stopReading(int Number) {
  writeAll(STDERR_FILENO,
           Number == SIGALRM
               ? "overthrow: incomplete: the time limit was reached"
               : "overthrow: incomplete: the run was interrupted");
  writeAll(STDERR_FILENO, Subject);
  _exit(ReadingInput::ExitStatus);
}

void ReadingInput::setTimeLimit(double Seconds) { TimeLimit = Seconds; }

ReadingInput::ReadingInput(const std::string &Path) {
  Subject = fmt::format(" while reading '{}'\n", printable(Path));
  struct sigaction Action = {};
  Action.sa_handler = stopReading;
  for (int Number : {SIGINT, SIGTERM, SIGHUP, SIGALRM})
    if (sigaction(Number, nullptr, &Before[Number]);
        Number != SIGHUP || Before[Number].sa_handler != SIG_IGN)
      sigaction(Number, &Action, nullptr);
  // A suite reads its plan again for each process, even near the limit.
  if (TimeLimit)
    alarm(std::clamp(std::ceil(*TimeLimit - SinceLaunch.seconds()), 1.0, 1e6));
}

ReadingInput::~ReadingInput() {
  alarm(0);
  for (const auto &[Number, Action] : Before)
    sigaction(Number, &Action, nullptr);
}

} // namespace ot
