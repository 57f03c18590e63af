#include "injection/Fallible.h"

#include "injection/Streams.h"
#include "platform/Stdio.h"

#include <climits>
#include <dirent.h>
#include <dlfcn.h>
#include <fcntl.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <unistd.h>

namespace __ot {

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

bool canHappen(const FallibleCall &Row, const Arguments &Args,
               Failure::Manner How) {
  const intptr_t *Words = Args.Words;
  // Programs do not check writes to stderr, and could not report a failure.
  if (Row.Kind == CallKind::Writes && Words[0] == STDERR_FILENO)
    return false;
  if (How == Failure::Short)
    return Row.transfers() && canBeShort(Words[0], Words[TransferSizeArgument],
                                         Row.Kind == CallKind::Writes);
  if (How == Failure::Interrupted)
    return Row.transfers();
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
    break;
  }
  if (!Row.readsStream() && !Row.writesStream())
    return true;
  if (!Stream || Stream == stdout || Stream == stderr || fileno(Stream) < 0)
    return false;
  return Row.readsStream() ? readsFile(Row, Words) : writesFile(Row, Args);
}

/// A read takes what is buffered before it finds that the file has no more.
static intptr_t failRead(const FallibleCall &Row, const intptr_t *Words) {
  FILE *Stream = streamOf(Row, Words);
  size_t Taken = readsFile(Row, Words) ? bufferedInput(Stream).size() : 0;
  if (Taken)
    Taken = fread(reinterpret_cast<void *>(Words[0]), 1, Taken, Stream);
  setErrorIndicator(Stream);
  return Row.Kind == CallKind::ReadsItems && Taken ? Taken / Words[1]
                                                   : Row.Result;
}

intptr_t failLikeRealCall(const FallibleCall &Row, const intptr_t *Words) {
  FILE *Stream = streamOf(Row, Words);
  if (Stream && Row.readsStream())
    return failRead(Row, Words);
  // The buffered bytes are the ones that the failed write loses.
  if (Stream && (Row.writesStream() || Row.Kind == CallKind::ClosesStream)) {
    if (outputBufferOf(Stream).Used)
      discardBuffer(Stream);
    setErrorIndicator(Stream);
  }
  switch (Row.Kind) {
  case CallKind::ClosesDescriptor:
    close(Words[0]);
    break;
  case CallKind::ClosesStream:
    fclose(Stream);
    break;
  case CallKind::ClosesFolder:
    closedir(reinterpret_cast<DIR *>(Words[0]));
    break;
  case CallKind::Reopens:
    // No file has the empty name, so the stream is left as any failure leaves
    // it.
    return reinterpret_cast<intptr_t>(freopen("", "r", Stream));
  case CallKind::Loads: {
    // So that dlerror has something to say. dlopen would upset static links.
    [[maybe_unused]] void *None =
        dlsym(RTLD_DEFAULT, "a failure injected by Overthrow");
    break;
  }
  default:
    break;
  }
  return Row.Result;
}

} // namespace __ot
