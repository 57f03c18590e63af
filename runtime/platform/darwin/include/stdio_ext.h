#ifndef OT_PLATFORM_DARWIN_STDIO_EXT_H
#define OT_PLATFORM_DARWIN_STDIO_EXT_H

#include <cstdio>

inline void __fseterr(FILE *Stream) { Stream->_flags |= __SERR; }
inline int __fwritable(FILE *Stream) {
  return Stream->_flags & (__SWR | __SRW);
}
inline void __fpurge(FILE *Stream) { fpurge(Stream); }

#endif
