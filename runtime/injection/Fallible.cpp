#include "injection/Fallible.h"

#include "platform/Libc.h"

#include <climits>
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

namespace __ot {

static FILE *streamOf(const FallibleCall &Row, const intptr_t *Words) {
  return Row.Stream < 0 ? nullptr : reinterpret_cast<FILE *>(Words[Row.Stream]);
}

/// Datagrams, events and small writes to a pipe come whole or not at all.
static bool canBeShort(int Descriptor, size_t Size, bool Writes) {
  struct stat Status;
  if (Size < 2 || fstat(Descriptor, &Status) != 0)
    return false;
  // The sweep's own pipe stands in for whatever the output would be.
  if (S_ISFIFO(Status.st_mode))
    return !Writes || Size > PIPE_BUF || Descriptor == STDOUT_FILENO;
  int Type = 0;
  socklen_t Length = sizeof Type;
  return S_ISREG(Status.st_mode) ||
         (S_ISSOCK(Status.st_mode) &&
          getsockopt(Descriptor, SOL_SOCKET, SO_TYPE, &Type, &Length) == 0 &&
          Type == SOCK_STREAM);
}

bool canHappen(const FallibleCall &Row, const intptr_t *Words,
               Failure::Manner How) {
  bool Transfers = Row.Kind == CallKind::Reads || Row.Kind == CallKind::Writes;
  // Programs do not check writes to stderr, and could not report a failure.
  if (Row.Kind == CallKind::Writes && Words[0] == STDERR_FILENO)
    return false;
  if (How == Failure::Short)
    return Transfers && canBeShort(Words[0], Words[TransferSizeArgument],
                                   Row.Kind == CallKind::Writes);
  if (How == Failure::Interrupted)
    return Transfers;
  FILE *Stream = streamOf(Row, Words);
  switch (Row.Kind) {
  case CallKind::ClosesDescriptor: {
    struct stat Status;
    return fstat(Words[0], &Status) == 0 && S_ISREG(Status.st_mode) &&
           (fcntl(Words[0], F_GETFL) & O_ACCMODE) != O_RDONLY;
  }
  case CallKind::ClosesStream:
    return Stream && Stream != stderr && isWritable(Stream) &&
           fileno(Stream) >= 0;
  default:
    return Row.Stream < 0 || (Stream && Stream != stdout && Stream != stderr);
  }
}

void applySideEffects(const FallibleCall &Row, const intptr_t *Words) {
  FILE *Stream = streamOf(Row, Words);
  if (Row.Kind == CallKind::ClosesDescriptor) {
    close(Words[0]);
  } else if (Row.Kind == CallKind::ClosesStream) {
    // The buffered bytes are the ones that the failed close loses.
    discardBuffer(Stream);
    fclose(Stream);
  } else if (Row.Kind == CallKind::Loads) {
    // So that dlerror has something to say. dlopen would upset static links.
    [[maybe_unused]] void *None =
        dlsym(RTLD_DEFAULT, "a failure injected by Overthrow");
  } else if (Stream) {
    setErrorIndicator(Stream);
  }
}

} // namespace __ot
