// musl has no on_exit, and runs no handler that a destructor registers. So the
// link wraps the start of the program and exit, which tell the status.
#include "platform/Process.h"
#include "platform/linux/Musl.h"
#include "support/Compiler.h"

#ifndef __GLIBC__

using MainFunction = int (*)(int, char **, char **);

// NOLINTBEGIN(readability-identifier-naming): the linker's names
extern "C" {
int __real___libc_start_main(MainFunction, int, char **, void *, void *,
                             void *);
[[noreturn]] void __real_exit(int);
}
// NOLINTEND(readability-identifier-naming)

namespace __ot {

static MainFunction Main;
static char **Arguments;
static bool MainReturned;
/// An exit from inside a shared library passes the wrapper by. It counts as a
/// failure, after which nothing is taken for a leak.
static int ExitStatus = 1;
static void (*LastHandler)(int);

static int runMain(int Count, char **Values, char **Environment) {
  ExitStatus = Main(Count, Values, Environment);
  MainReturned = true;
  return ExitStatus;
}

static void runLastHandler() {
  if (LastHandler)
    LastHandler(ExitStatus);
}

// This follows every destructor whose priority a program may choose.
__attribute__((used, section(".fini_array.00100"))) static void (
    *LastDestructor)() = runLastHandler;

uintptr_t mainStackTop() { return reinterpret_cast<uintptr_t>(Arguments); }

void runAtExit(void (*Handler)(int)) { LastHandler = Handler; }

// musl's handlers take their memory past the backstop.
bool registersExitHandler(uintptr_t) { return false; }

bool isExitFromStartupCode() { return MainReturned; }

} // namespace __ot

// NOLINTBEGIN(readability-identifier-naming): the linker's names
extern "C" int __wrap___libc_start_main(MainFunction Main, int Count,
                                        char **Values, void *Init, void *Fini,
                                        void *LoaderFini) {
  __ot::Main = Main;
  __ot::Arguments = Values;
  return __real___libc_start_main(__ot::runMain, Count, Values, Init, Fini,
                                  LoaderFini);
}

// GNU ld refuses a hidden one if any shared library mentions exit.
extern "C" [[noreturn]] OT_EXPORT void __wrap_exit(int Status) {
  __ot::ExitStatus = Status;
  __real_exit(Status);
}
// NOLINTEND(readability-identifier-naming)

#endif
