#include "platform/Stdio.h"

#include <algorithm>
#include <cstdlib>
#include <cstring>
#include <fcntl.h>
#include <stdio_ext.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <unistd.h>
#ifdef __GLIBC__
#include <gnu/libc-version.h>
#endif

namespace __ot {

bool knowsStreams() { return true; }

bool isWritable(FILE *Stream) { return __fwritable(Stream); }
void discardBuffer(FILE *Stream) { __fpurge(Stream); }

#ifdef __GLIBC__

void setErrorIndicator(FILE *Stream) {
  flockfile(Stream);
  Stream->_flags |= _IO_ERR_SEEN;
  funlockfile(Stream);
}

std::string_view bufferedInput(FILE *Stream) {
  return {Stream->_IO_read_ptr,
          static_cast<size_t>(
              std::max<long>(Stream->_IO_read_end - Stream->_IO_read_ptr, 0))};
}

OutputBuffer outputBufferOf(FILE *Stream) {
  size_t Size = __fbufsize(Stream);
  // The buffer is allocated by the first write, to suit the file.
  if (struct stat Status; !Size && fstat(fileno(Stream), &Status) == 0)
    Size = std::min<size_t>(Status.st_blksize, BUFSIZ);
  return {__fpending(Stream), Size == 1 ? 0 : Size, __flbf(Stream) != 0};
}

bool getlineSetsError() {
  return strverscmp(gnu_get_libc_version(), "2.37") >= 0;
}

bool closeCanLoseText() { return true; }

#else

void setErrorIndicator(FILE *Stream) {
  flockfile(Stream);
  __fseterr(Stream);
  funlockfile(Stream);
}

std::string_view bufferedInput(FILE *Stream) {
  size_t Size = 0;
  const char *Start = __freadptr(Stream, &Size);
  return {Start, Size};
}

OutputBuffer outputBufferOf(FILE *Stream) {
  return {__fpending(Stream), __fbufsize(Stream), __flbf(Stream) != 0};
}

bool getlineSetsError() { return true; }
bool closeCanLoseText() { return false; }

#endif

// The program may have mocks of these functions.
void leadToFullDisk(int Descriptor) {
  long Full = syscall(SYS_openat, AT_FDCWD, "/dev/full", O_WRONLY | O_CLOEXEC);
  syscall(SYS_dup3, Full, Descriptor, 0);
  syscall(SYS_close, Full);
}

} // namespace __ot
