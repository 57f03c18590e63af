#include "support/Print.h"

#include "support/Errno.h"
#include "support/System.h"

#include <algorithm>
#include <cstdarg>
#include <cstdio>

static void print(int Descriptor, const char *Format, va_list Arguments) {
  __ot::ErrnoSaver SavedErrno;
  char Line[2048];
  int Wanted = vsnprintf(Line, sizeof Line, Format, Arguments);
  size_t Length = std::clamp<int>(Wanted, 0, sizeof Line - 1);
  Line[Length++] = '\n';
  while (__ot::writeToDescriptor(Descriptor, Line, Length) < 0 &&
         errno == EINTR) {
  }
}

void __ot::printLine(const char *Format, ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  print(ErrorDescriptor, Format, Arguments);
  va_end(Arguments);
}

void __ot::printLineTo(int Descriptor, const char *Format, ...) {
  va_list Arguments;
  va_start(Arguments, Format);
  print(Descriptor, Format, Arguments);
  va_end(Arguments);
}
