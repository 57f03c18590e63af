// What the supervisor and its reapers say to each other over a socket.
#ifndef OT_SUPERVISOR_POSIX_MESSAGES_H
#define OT_SUPERVISOR_POSIX_MESSAGES_H

#include "support/Descriptor.h"

#include <cstdint>
#include <vector>

namespace ot {

/// A Start carries the three streams.
struct Request {
  enum Kind : uint32_t { Start, Signal, Kill };

  Kind What;
  int SignalNumber = 0;
  bool Foreground = false;
  /// The strings follow, each with its null.
  uint32_t ArgumentCount = 0;
  uint32_t TextSize = 0;
  double LingerSeconds = 0;
  uint64_t InheritedMark = 0;
  uint64_t FixesAddresses = 0;
};

/// These return false if the other side has gone.
bool sendMessage(int Socket, const void *Bytes, size_t Size,
                 const std::vector<int> &Descriptors = {}, int Flags = 0);
bool receiveMessage(int Socket, void *Bytes, size_t Size,
                    std::vector<Descriptor> &Descriptors);

/// The reaper's own side.
[[noreturn]] void serveAsReaper(int Socket);

} // namespace ot

#endif
