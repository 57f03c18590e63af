#include "cli/CommandLine.h"
#include "report/Report.h"
#include "supervisor/Interrupts.h"
#include "support/Descriptor.h"
#include "support/Error.h"

#include <csignal>
#include <fcntl.h>

int main(int Count, char **Arguments) {
  try {
    // Otherwise one of the tool's own files would take a closed stream's place.
    for (int Stream : {STDIN_FILENO, STDOUT_FILENO, STDERR_FILENO})
      if (fcntl(Stream, F_GETFD) < 0)
        open("/dev/null", O_RDWR);
    std::signal(SIGCHLD, SIG_DFL);
    ot::catchInterrupts();
    int Status = ot::dispatch(Count, Arguments);
    if (fflush(stdout) != 0 && errno != EPIPE)
      ot::failWithErrno("cannot write to standard output");
    return Status;
  } catch (const std::exception &Error) {
    fprintf(stderr, "overthrow: error: %s\n", Error.what());
    return ot::ExitBadSetup;
  }
}
