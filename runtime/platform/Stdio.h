// Corners of stdio that have no portable form.
#ifndef OT_PLATFORM_STDIO_H
#define OT_PLATFORM_STDIO_H

#include <cstdio>
#include <string_view>

namespace __ot {

/// The functions that take a stream need this.
bool knowsStreams();
void setErrorIndicator(FILE *Stream);
bool isWritable(FILE *Stream);
void discardBuffer(FILE *Stream);

/// What has been read from the file, but not yet by the program.
std::string_view bufferedInput(FILE *Stream);

struct OutputBuffer {
  size_t Used;
  /// Zero if the stream is unbuffered.
  size_t Size;
  bool IsForLines;
};
OutputBuffer outputBufferOf(FILE *Stream);

/// Whether a getline that runs out of memory sets the error indicator.
bool getlineSetsError();
/// Whether a memory stream's fclose allocates, and drops the text if it cannot.
bool closeCanLoseText();

/// Makes every later write to the descriptor fail.
void leadToFullDisk(int Descriptor);

} // namespace __ot

#endif
