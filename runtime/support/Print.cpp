#include "support/Print.h"

#include "support/Errno.h"

#include <algorithm>
#include <cstdarg>
#include <cstdio>
#include <unistd.h>

void __ot::printLine(const char *Format, ...) {
  ErrnoSaver SavedErrno;
  char Line[2048];
  va_list Arguments;
  va_start(Arguments, Format);
  int Wanted = vsnprintf(Line, sizeof Line, Format, Arguments);
  va_end(Arguments);
  size_t Length = std::clamp<int>(Wanted, 0, sizeof Line - 1);
  Line[Length++] = '\n';
  while (write(STDERR_FILENO, Line, Length) < 0 && errno == EINTR) {
  }
}
