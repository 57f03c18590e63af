#include "supervisor/Output.h"

#include "support/Descriptor.h"
#include "support/Text.h"

#include <cerrno>

namespace ot {

void Output::append(std::string_view Bytes) {
  Size += Bytes.size();
  if (Size > WholeSize)
    Whole.reset();
  if (Whole)
    *Whole += Bytes;
  size_t Fitting = std::min(Bytes.size(), HeadSize - Head.size());
  Head += Bytes.substr(0, Fitting);
  Bytes.remove_prefix(Fitting);
  for (unsigned char Byte : Bytes)
    Hash = (Hash ^ Byte) * 0x100000001b3 + 1;
  Tail += Bytes.substr(Bytes.size() - std::min(Bytes.size(), TailSize));
  Tail.erase(0, Tail.size() - std::min(Tail.size(), TailSize));
}

bool Output::drain(int Pipe, int Echo) {
  char Buffer[65536];
  // A full pipe takes a few reads. The bound is for a writer that keeps up.
  for (unsigned Reads = 0; Reads < 32; ++Reads) {
    ptrdiff_t Got = readSome(Pipe, Buffer, sizeof Buffer);
    if (Got <= 0)
      return Got < 0 && (errno == EAGAIN || errno == EINTR);
    std::string_view Bytes(Buffer, Got);
    append(Bytes);
    if (Echo >= 0)
      writeAll(Echo, Bytes);
    if (static_cast<size_t>(Got) < sizeof Buffer)
      break;
  }
  return true;
}

std::string Output::ending(unsigned Lines) const {
  std::string Joined =
      Head.substr(Head.size() - std::min(Head.size(), TailSize - Tail.size())) +
      Tail;
  // Programs for Windows end their lines so.
  for (size_t At = 0; (At = Joined.find("\r\n", At)) != std::string::npos;)
    Joined.erase(At, 1);
  std::string_view Text = trim(Joined);
  size_t Start = Text.size();
  while (Start && (Text[Start - 1] != '\n' || --Lines))
    --Start;
  return std::string(Text.substr(Start));
}

} // namespace ot
