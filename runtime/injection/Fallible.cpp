#include "injection/Fallible.h"

#include "injection/Streams.h"
#include "platform/Handles.h"
#include "platform/Stdio.h"
#include "support/System.h"

namespace __ot {

bool canHappen(const FallibleCall &Row, const Arguments &Args,
               Failure::Manner How) {
  const intptr_t *Words = Args.Words;
  // Programs do not check writes to stderr, and could not report a failure.
  if (Row.Kind == CallKind::Writes && Words[0] == ErrorDescriptor)
    return false;
  if (How == Failure::Short)
    return Row.transfers() && canBeShort(Words[0], Words[TransferSizeArgument],
                                         Row.Kind == CallKind::Writes);
  if (How == Failure::Interrupted)
    return Row.transfers();
  FILE *Stream = streamOf(Row, Words);
  if (Stream && Row.Kind != CallKind::Reopens && !knowsStreams())
    return false;
  switch (Row.Kind) {
  case CallKind::ClosesDescriptor:
    return isWritableFile(Words[0]);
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
  if (Stream && Row.readsStream() && knowsStreams())
    return failRead(Row, Words);
  // The buffered bytes are the ones that the failed write loses.
  if (Stream && knowsStreams() &&
      (Row.writesStream() || Row.Kind == CallKind::ClosesStream)) {
    if (outputBufferOf(Stream).Used)
      discardBuffer(Stream);
    setErrorIndicator(Stream);
  }
  switch (Row.Kind) {
  case CallKind::ClosesDescriptor:
    closeDescriptor(Words[0]);
    break;
  case CallKind::ClosesStream:
    fclose(Stream);
    break;
  case CallKind::ClosesFolder:
    closeFolder(reinterpret_cast<OpenFolder *>(Words[0]));
    break;
  case CallKind::Reopens:
    // No file has the empty name, so the stream is left as any failure leaves
    // it.
    return reinterpret_cast<intptr_t>(freopen("", "r", Stream));
  case CallKind::Loads:
    setLoadError();
    break;
  default:
    break;
  }
  return Row.Result;
}

} // namespace __ot
