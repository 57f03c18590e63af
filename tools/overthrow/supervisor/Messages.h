// What the supervisor and its reapers say to each other over a socket.
#ifndef OT_SUPERVISOR_MESSAGES_H
#define OT_SUPERVISOR_MESSAGES_H

#include "support/Descriptor.h"

#include <algorithm>
#include <array>
#include <cstdint>
#include <string>
#include <vector>

namespace ot {

struct Launch {
  std::vector<std::string> Arguments;
  std::vector<std::string> Variables;
  /// The standard input, output and error.
  std::array<int, 3> Streams{0, 1, 2};
  /// Whether it is the user's own run, which has the terminal and may dump
  /// core.
  bool Foreground = false;

  /// How long descendants that outlive the first process have to end by
  /// themselves.
  double LingerSeconds = 0;
  /// If not zero, a number that its descendants inherit even with no variables.
  uint64_t InheritedMark = 0;
  /// Whether its address space is laid out the same each time.
  bool FixesAddresses = false;
};

struct Termination {
  /// Why it could not be started, as an errno; else zero.
  int StartError = 0;
  /// As from wait.
  int Status = 0;
  /// Of all its processes, and of the largest.
  double CpuSeconds = 0;
  uint64_t PeakBytes = 0;
  /// Whether any descendant outlived the first process, and had to be killed.
  bool HadOrphans = false;
  bool KilledOrphans = false;
  /// Hashes of the paths of the first programs that were.
  std::array<size_t, 16> KilledPrograms{};

  bool killed(const std::string &Program) const {
    return std::count(KilledPrograms.begin(), KilledPrograms.end(),
                      std::hash<std::string>()(Program));
  }
};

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

} // namespace ot

#endif
