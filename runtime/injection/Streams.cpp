#include "injection/Streams.h"

#include "platform/Stdio.h"
#include "support/System.h"

#include <algorithm>
#include <cstdarg>

namespace __ot {

FILE *streamOf(const FallibleCall &Row, const intptr_t *Words) {
  return Row.Stream == StandardOutput ? stdout
         : Row.Stream < 0             ? nullptr
                          : reinterpret_cast<FILE *>(Words[Row.Stream]);
}

bool writesStandardOutput(const FallibleCall &Row, const intptr_t *Words) {
  if (Row.Kind == CallKind::Writes)
    return Words[0] == OutputDescriptor;
  return Row.writesStream() && streamOf(Row, Words) == stdout;
}

bool readsFile(const FallibleCall &Row, const intptr_t *Words) {
  FILE *Stream = streamOf(Row, Words);
  if (feof(Stream))
    return false;
  std::string_view Buffered = bufferedInput(Stream);
  switch (Row.Kind) {
  case CallKind::ReadsItems:
    return Buffered.size() < static_cast<size_t>(Words[1]) * Words[2];
  case CallKind::ReadsLine:
    return static_cast<intptr_t>(Buffered.size()) < Words[1] - 1 &&
           Buffered.find('\n') == std::string_view::npos;
  default:
    return Buffered.empty();
  }
}

namespace {

struct Output {
  size_t Size;
  bool EndsLine;
};

Output outputOf(std::string_view Text) {
  return {Text.size(), Text.find('\n') != std::string_view::npos};
}

/// For a call whose format is the argument at `Place`.
Output formattedOutput(const Arguments &Args, unsigned Place) {
  const auto *Format = reinterpret_cast<const char *>(Args.Words[Place]);
  Output Result = outputOf(Format);
  size_t Count = strlen(Args.Types);
  if (Count == MaxArguments || strchr(Args.Types, '?'))
    return Result;
  // Doubles have registers of their own, but not on Apple's processors or on
  // Windows.
#if (defined(__APPLE__) && defined(__aarch64__)) || defined(_WIN32)
  constexpr bool HasDoublesApart = false;
#else
  constexpr bool HasDoublesApart = true;
#endif
  intptr_t W[MaxArguments] = {};
  double D[MaxArguments] = {};
  size_t Words = 0, Doubles = 0;
  for (size_t I = Place + 1; I < Count; ++I)
    if (HasDoublesApart && Args.Types[I] == 'd')
      memcpy(&D[Doubles++], &Args.Words[I], sizeof *D);
    else
      W[Words++] = Args.Words[I];
  if (Doubles <= 8)
    Result.Size = std::max(snprintf(nullptr, 0, Format, W[0], W[1], W[2], W[3],
                                    W[4], W[5], W[6], W[7], W[8], W[9], D[0],
                                    D[1], D[2], D[3], D[4], D[5], D[6], D[7]),
                           0);
  return Result;
}

Output listedOutput(const intptr_t *Words) {
  const auto *Format = reinterpret_cast<const char *>(Words[0]);
  va_list Copy;
  // A list that is larger than a word is passed by its address.
  memcpy(&Copy,
         sizeof Copy > sizeof *Words ? reinterpret_cast<void *>(Words[1])
                                     : &Words[1],
         sizeof Copy);
  // NOLINTNEXTLINE(clang-analyzer-valist.Uninitialized): copied above
  int Size = vsnprintf(nullptr, 0, Format, Copy);
  return {static_cast<size_t>(std::max(Size, 0)), outputOf(Format).EndsLine};
}

Output outputOf(const FallibleCall &Row, const Arguments &Args) {
  const intptr_t *Words = Args.Words;
  const auto *Text = reinterpret_cast<const char *>(Words[0]);
  unsigned FormatPlace = Row.Stream == 0;
  switch (Row.Kind) {
  case CallKind::WritesItems:
    return outputOf({Text, static_cast<size_t>(Words[1]) * Words[2]});
  case CallKind::WritesText:
    return outputOf(Text);
  case CallKind::WritesByte:
    return {1, Words[0] == '\n'};
  case CallKind::Formats:
    return formattedOutput(Args, FormatPlace);
  default:
    return listedOutput(Words + FormatPlace);
  }
}

} // namespace

bool writesFile(const FallibleCall &Row, const Arguments &Args) {
  OutputBuffer Buffer = outputBufferOf(streamOf(Row, Args.Words));
  if (Row.Kind == CallKind::Flushes)
    return Buffer.Used;
  Output Added = outputOf(Row, Args);
  return Added.Size && (Buffer.Used + Added.Size > Buffer.Size ||
                        (Buffer.IsForLines && Added.EndsLine));
}

} // namespace __ot
