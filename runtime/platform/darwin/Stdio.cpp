#include "platform/Stdio.h"

#include <algorithm>
#include <fcntl.h>
#include <unistd.h>

namespace __ot {

bool knowsStreams() { return true; }

void setErrorIndicator(FILE *Stream) {
  flockfile(Stream);
  Stream->_flags |= __SERR;
  funlockfile(Stream);
}

bool isWritable(FILE *Stream) { return Stream->_flags & (__SWR | __SRW); }
void discardBuffer(FILE *Stream) { fpurge(Stream); }

std::string_view bufferedInput(FILE *Stream) {
  return {reinterpret_cast<char *>(Stream->_p),
          static_cast<size_t>(std::max(Stream->_r, 0))};
}

OutputBuffer outputBufferOf(FILE *Stream) {
  size_t Used = Stream->_flags & __SWR ? Stream->_p - Stream->_bf._base : 0;
  size_t Size = Stream->_bf._base ? Stream->_bf._size : BUFSIZ;
  return {Used, Stream->_flags & __SNBF ? 0 : Size,
          (Stream->_flags & __SLBF) != 0};
}

bool getlineSetsError() { return true; }
bool closeCanLoseText() { return false; }

// There is no /dev/full, so the writes fail with EBADF.
void leadToFullDisk(int Descriptor) {
  int Unwritable = open("/dev/null", O_RDONLY | O_CLOEXEC);
  dup2(Unwritable, Descriptor);
  close(Unwritable);
}

} // namespace __ot
