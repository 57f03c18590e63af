// What the distribution's libc++, built for glibc, needs beyond musl.
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

int vasprintf(char **, const char *, va_list);

int __vfprintf_chk(FILE *To, int Level, const char *Format, va_list Values) {
  return vfprintf(To, Format, Values);
}

int __fprintf_chk(FILE *To, int Level, const char *Format, ...) {
  va_list Values;
  va_start(Values, Format);
  int Length = vfprintf(To, Format, Values);
  va_end(Values);
  return Length;
}

int __vasprintf_chk(char **To, int Level, const char *Format, va_list Values) {
  return vasprintf(To, Format, Values);
}

int __vsnprintf_chk(char *To, size_t Room, int Level, size_t Size,
                    const char *Format, va_list Values) {
  return vsnprintf(To, Room, Format, Values);
}

long long strtoll_l(const char *Text, char **End, int Base, void *Locale) {
  return strtoll(Text, End, Base);
}

unsigned long long strtoull_l(const char *Text, char **End, int Base,
                              void *Locale) {
  return strtoull(Text, End, Base);
}
