// Corners of stdio that have no portable form.
#ifndef OT_PLATFORM_STREAMS_H
#define OT_PLATFORM_STREAMS_H

#include "support/Compiler.h"

#include <cstdarg>
#include <cstdio>

#ifdef __GLIBC__

// glibc declares this only when fortifying.
// NOLINTNEXTLINE(readability-identifier-naming,readability-redundant-declaration)
extern "C" OT_EXPORT int __vasprintf_chk(char **, int, const char *,
                                         va_list) noexcept;

namespace __ot {

inline int formatFortified(char **Result, int Level, const char *Format,
                           va_list Arguments) {
  return __vasprintf_chk(Result, Level, Format, Arguments);
}

inline void setErrorIndicator(FILE *Stream) {
  flockfile(Stream);
  Stream->_flags |= _IO_ERR_SEEN;
  funlockfile(Stream);
}

} // namespace __ot

#else

#include <stdio_ext.h>

namespace __ot {

// musl does not fortify.
inline int formatFortified(char **Result, int, const char *Format,
                           va_list Arguments) {
  return vasprintf(Result, Format, Arguments);
}

inline void setErrorIndicator(FILE *Stream) {
  flockfile(Stream);
  __fseterr(Stream);
  funlockfile(Stream);
}

} // namespace __ot

#endif

#endif
