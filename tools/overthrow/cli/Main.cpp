#include "cli/CommandLine.h"
#include "report/Report.h"
#include "supervisor/Interrupts.h"
#include "support/Error.h"
#include "support/System.h"

int main(int Count, char **Arguments) {
  try {
    ot::prepareProcess();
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
